#version 460
// Adds this frame's rays to each pixel's history, which follows the reflected image rather than the surface.
#include "gi/reflections/reuse.glsl"
#include "render/denoise/pixel_history.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

uniform usampler2D last_history;
layout(rgba32ui) writeonly uniform uimage2D out_history;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, frame.size))) return;
    Gloss lobe = gloss_at(pixel);
    if (traced_share(lobe) == 0.0) {
        imageStore(out_history, pixel, uvec4(0u));
        return;
    }
    PixelSurface surface = surface_at(pixel);
    Reused reused = reuse_rays(pixel, surface, lobe.roughness);

    // By the mirror equation, the image lies this far behind the surface. A rough surface shows little of one.
    float image_m = (1.0 - smoothstep(0.2, 0.6, lobe.roughness)) /
                    (1.0 / clamp(reused.length_m, 1e-10, 1e4 * surface.depth_m) + 2.0 * abs(reused.curvature));
    vec3 image = surface.position - towards_camera(surface.position) * image_m;
    vec2 parallax = project(frame.previous_view, image).xy - project(frame.previous_view, surface.position).xy;
    Motion motion = motion_at(pixel);
    bool moved = any(greaterThan(abs(motion.picture - vec2(pixel) - 0.5), vec2(0.01)));
    vec4 mean = reproject_history(last_history, motion.picture + (moved ? parallax : vec2(0.0)), surface,
                                  motion.depth_m, 2.0 + length(parallax));

    // Things in a mirror move with no motion vector of their own, and a lobe turns with the view.
    if (moved || frame.watchful != 0u) {
        vec3 slack = reused.deviation * mix(2.0, 8.0, saturate(2.0 * lobe.roughness)) + reused.mean * lobe.roughness;
        mean = vec4(clamp(mean.rgb, reused.mean - slack, reused.mean + slack),
                    min(mean.w, mix(8.0, 32.0, saturate(3.0 * lobe.roughness))));
    }
    // A frame counts once, or less if no ray was near enough.
    mean = extend_history(mean, reused.light / max(reused.light.w, 1.0));
    imageStore(out_history, pixel, pack_history(mean, surface));
}
