#version 460
// Adds light to the picture.
#include "render/radiance.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

uniform usampler2D light;
layout(rg32ui) uniform uimage2D color;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, imageSize(color)))) return;
    vec3 sum = unpack_radiance(imageLoad(color, pixel)) + unpack_radiance(texelFetch(light, pixel, 0));
    imageStore(color, pixel, pack_radiance(sum));
}
