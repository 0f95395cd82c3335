#version 460
// One sample of each pixel's irradiance from area lights, or of their mean radiance over its specular lobe.
#include "render/gbuffer.glsl"
#include "render/host/area_light.glsl"
#include "render/host/params.h"
#include "render/radiance.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(constant_id = 71) const bool LOBE = false;

// clang-format off
layout(push_constant, scalar) uniform Push { AreaParams params; };
// clang-format on
layout(rg32ui) writeonly uniform uimage2D out_samples;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, frame.size))) return;
    PixelSurface surface = surface_at(pixel);
    if (surface.depth_m == 0.0) return;
    Sampler numbers = Sampler(frame.sample_index, hash(pixel.x, pixel.y));
    vec3 light;
    if (LOBE) {
        Gloss lobe = gloss_at(pixel);
        Surface silver = Surface(surface.normal, vec3(1.0), vec3(0.0), 1.0, lobe.roughness, 1.0, NONE);
        vec3 view = towards_camera(surface.position);
        float traced = params.reflections != 0u ? traced_share(lobe) : 0.0;
        light = area_light(silver, ray_origin_at(pixel), view, params.sky != 0u, traced, numbers) /
                specular_albedo(silver, view);
    } else {
        light = area_irradiance(ray_origin_at(pixel), surface.normal, params.sky != 0u, numbers);
    }
    imageStore(out_samples, pixel, pack_radiance(light));
}
