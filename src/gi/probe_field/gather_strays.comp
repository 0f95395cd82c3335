#version 460
// Samples the field for the pixels that upsample.comp could not serve: thin things, and the edges of others.
#include "gi/probe_field/sample.glsl"
#include "render/gbuffer.glsl"
#include "render/radiance.glsl"

layout(local_size_x = LIST_GROUP) in;

// clang-format off
readonly buffer Strays { WorkList strays; uint stray_pixels[]; };
// clang-format on
layout(rg32ui) writeonly uniform uimage2D out_irradiance;

void main() {
    if (gl_GlobalInvocationID.x >= min(strays.count, MAX_STRAYS)) return;
    uint bits = stray_pixels[gl_GlobalInvocationID.x];
    ivec2 pixel = ivec2(bits & 0xffffu, bits >> 16u);
    PixelSurface surface = surface_at(pixel);
    vec4 light = sample_field(surface.position, surface.normal, towards_camera(surface.position));
    if (light.w > 0.0) imageStore(out_irradiance, pixel, pack_radiance(light.rgb));
}
