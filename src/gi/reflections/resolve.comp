#version 460
// Adds this frame's rays to each pixel's history, which follows the reflected image rather than the surface.
#include "gi/reflections/kin.glsl"
#include "render/history/pixel_history.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

uniform usampler2D last_history;
layout(rgba32ui) writeonly uniform uimage2D out_history;
layout(rg32ui) writeonly uniform uimage2D out_motion;

// Past this albedo a lobe is most of what its pixel shows, so the film should follow the image in it too.
const float MIRROR_ALBEDO = 0.3;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, frame.size))) return;
    Gloss lobe = gloss_at(pixel);
    if (traced_share(lobe) == 0.0) {
        imageStore(out_history, pixel, uvec4(0u));
        return;
    }
    PixelSurface surface = surface_at(pixel);
    ivec2 corner = ivec2(floor((vec2(pixel) - vec2(params.blocks.phase)) / float(params.blocks.side)));
    // A mirror's pixel waits for its own ray.
    float pixels = mix(0.4, float(params.blocks.side), saturate(lobe.roughness / NARROW_ROUGHNESS));
    vec4 fresh = vec4(0.0);
    vec2 image_m = vec2(0.0, 1e-20);
    vec3 lo = vec3(FAR), hi = vec3(0.0);
    [[unroll]] for (int i = 0; i < 4; ++i) {
        Kin kin = kin_at(corner + ivec2(i & 1, i >> 1), pixel, surface, lobe.roughness);
        fresh += vec4(kin.texel.light, 1.0) * blur_weight(kin, surface.normal, lobe.roughness * lobe.roughness, pixels);
        image_m += kin.weight * vec2(kin.texel.noise, 1.0);
        lo = min(lo, kin.weight > 0.0 ? kin.texel.light : lo);
        hi = max(hi, kin.weight > 0.0 ? kin.texel.light : hi);
    }

    vec3 image = surface.position - towards_camera(surface.position) * (image_m.x / image_m.y);
    vec2 parallax = project(frame.previous_view, image).xy - project(frame.previous_view, surface.position).xy;
    Motion motion = motion_at(pixel);
    bool moved = any(greaterThan(abs(motion.picture - vec2(pixel) - 0.5), vec2(0.01)));
    vec4 mean = reproject_history(last_history, motion.picture + (moved ? parallax : vec2(0.0)), surface,
                                  motion.depth_m, 2.0 + length(parallax));
    if (moved && max_component(lobe.albedo) > MIRROR_ALBEDO)
        imageStore(out_motion, pixel, with_picture(pixel, motion.picture + parallax));

    // Things in a mirror move with no motion vector of their own, and a lobe turns with the view.
    if (moved || frame.watchful != 0u) {
        // Filtered rays understate their own noise, the more so the wider the lobe.
        vec3 slack = 0.5 * (hi - lo) + hi * (0.1 + 6.0 * lobe.roughness);
        if (fresh.w > 0.0) mean.rgb = clamp(mean.rgb, lo - slack, hi + slack);
        mean.w = min(mean.w, mix(8.0, 32.0, saturate(lobe.roughness / NARROW_ROUGHNESS)));
    }
    // A mirror's pixels take turns, so light that is still arriving would leave their pattern behind.
    if (params.hurry != 0u) mean.w = min(mean.w, MAX_HISTORY_WEIGHT * lobe.roughness * lobe.roughness);
    // A frame counts once, or less if no ray was near enough.
    mean = extend_history(mean, fresh / max(fresh.w, 1.0));
    imageStore(out_history, pixel, pack_history(mean, surface));
}
