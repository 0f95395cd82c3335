// Temporal gradients (Schied, Peters and Dachsbacher 2018, "Gradient Estimation for Real-Time Adaptive Temporal
// Filtering"). Each tile takes last frame's sample again with the same random numbers, so any difference is change and
// not noise. The includer defines `vec3 sample_signal(vec3 position, vec3 normal, uint seed)` and gets its main().
// It also defines `bool REPEATABLE`: false if the signal reads something noisy, so that differences must cancel in
// sums.
#ifndef LAMBENT_RENDER_DENOISE_GRADIENT_GLSL
#define LAMBENT_RENDER_DENOISE_GRADIENT_GLSL

#include "render/denoise/params.h"
#include "render/gbuffer.glsl"
#include "render/radiance.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

// clang-format off
buffer GradientSamples { GradientSample gradient_samples[]; };
// clang-format on
// (new - old, new + old, the variance of the first), where the sample was in the last frame's picture.
layout(rgba32f) writeonly uniform image2D out_gradient;

void main() {
    ivec2 tile = ivec2(gl_GlobalInvocationID.xy), tiles = imageSize(out_gradient);
    if (any(greaterThanEqual(tile, tiles))) return;
    GradientSample kept = gradient_samples[tile.y * tiles.x + tile.x];
    vec2 gradient = vec2(0.0);
    for (uint fresh = frame.watchful != 0u && kept.normal != 0u ? 0u : 1u; fresh < 2u; ++fresh) {
        if (fresh != 0u) {
            uint seed = hash(tile.x, tile.y, frame.index);
            ivec2 pixel =
                min(tile * int(GRADIENT_TILE) + ivec2(uvec2(seed, seed >> 8u) % GRADIENT_TILE), ivec2(frame.size) - 1);
            PixelSurface surface = surface_at(pixel);
            kept = GradientSample(ray_origin_at(pixel),
                                  surface.depth_m > 0.0 ? pack_direction(surface.normal) | 1u : 0u, seed, 0.0);
            if (kept.normal == 0u) break;
        }
        float now = luminance(sanitize(sample_signal(kept.position, unpack_direction(kept.normal), kept.seed)));
        if (fresh == 0u) gradient = now + vec2(-kept.luminance, kept.luminance);
        if (REPEATABLE) gradient.x = abs(gradient.x);
        kept.luminance = now;
    }
    gradient_samples[tile.y * tiles.x + tile.x] = kept;
    imageStore(out_gradient, tile, vec4(gradient, REPEATABLE ? 0.0 : gradient.x * gradient.x, 0.0));
}

#endif
