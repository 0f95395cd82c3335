#version 460
// Adds this frame's probes to each pixel's history.
#include "gi/screen_probes/sample.glsl"
#include "render/history/lag.glsl"
#include "scene/sky.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

layout(rgba32ui) writeonly uniform uimage2D out_history;
layout(rg32ui) writeonly uniform uimage2D out_irradiance;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, frame.size))) return;
    PixelSurface surface = surface_at(pixel);
    vec4 mean = vec4(0.0);
    if (surface.depth_m > 0.0) {
        Motion motion = motion_at(pixel);
        mean = reproject_history(last_history, motion.picture, surface, motion.depth_m, 2.0);
        Interpolated fresh = sample_probes(pixel, surface);
        if (fresh.lag != 0.0) mean.w = min(mean.w, time_constant_for(abs(fresh.lag) / fresh.light.w) / screen.delta_s);
        mean = extend_history(mean, fresh.light);
        // Something too thin to have had a probe yet, with nothing but sky about it.
        if (mean.w == 0.0 && sites[slot_of(ivec2((vec2(pixel) + screen.offset) / screen.spacing), 0u)].normal == 0u) {
            mean.rgb = PI * capped_sky_radiance(surface.normal);
        }
    }
    uvec4 bits = pack_history(mean, surface);
    imageStore(out_history, pixel, bits);
    imageStore(out_irradiance, pixel, bits);
}
