#version 460
// Adds a sample to a running mean, and replaces it with that mean.
#include "render/host/params.h"
#include "render/radiance.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

// clang-format off
layout(push_constant, scalar) uniform Push { AverageParams params; };
// clang-format on
layout(rgba32f) uniform image2D mean;
layout(rg32ui) uniform uimage2D light;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, imageSize(mean)))) return;
    vec3 value = mix(imageLoad(mean, pixel).rgb, unpack_radiance(imageLoad(light, pixel)), params.blend);
    imageStore(mean, pixel, vec4(value, 0.0));
    imageStore(light, pixel, pack_radiance(value));
}
