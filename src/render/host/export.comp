#version 460
// Writes the host's irradiance, reflections or rim light.
#include "render/gbuffer.glsl"
#include "render/host/params.h"
#include "render/radiance.glsl"
#include "render/reflected.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

// clang-format off
layout(push_constant, scalar) uniform Push { ExportParams params; };
// clang-format on
uniform usampler2D gathered;
uniform usampler2D added;
writeonly uniform image2D out_image;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, frame.size))) return;
    vec3 light = vec3(0.0);
    if (surface_at(pixel).depth_m > 0.0) {
        if (params.has_gathered != 0u) light = unpack_radiance(texelFetch(gathered, pixel, 0));
        if (params.lobe != 0u) light = reflected_radiance(pixel, light);
        if (params.has_added != 0u) light += unpack_radiance(texelFetch(added, pixel, 0));
    }
    imageStore(out_image, pixel, vec4(min(params.gain * light, params.limit), 1.0));
}
