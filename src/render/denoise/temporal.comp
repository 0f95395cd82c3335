#version 460
// Adds this frame's samples to the history of the same surface, and estimates the noise that is left.
#include "render/denoise/params.h"
#include "render/denoise/texel.glsl"
#include "render/history/history.glsl"
#include "render/motion.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

uniform usampler2D samples;
uniform sampler2D change;
uniform usampler2D last_means;  // packed light, the root of its luminance's second moment, and the samples behind them
layout(rgba32ui) writeonly uniform uimage2D out_means;
layout(rgba32ui) writeonly uniform uimage2D out_texels;

const float SPATIAL_SAMPLES = 4.0;  // with fewer than this behind it, a pixel's noise is judged from its neighbours

struct Mean {
    vec3 light;
    float square;
    float count;
};

// Bilinear, over just the taps that showed this surface. The count is 0 on a disocclusion.
Mean reproject(PixelSurface surface, Motion motion) {
    Mean sum = Mean(vec3(0.0), 0.0, 0.0);
    float total = 0.0;
    [[unroll]] for (int i = 0; i < 4; ++i) {
        ivec2 pixel = history_tap(motion.picture, i);
        if (!showed_same_surface(pixel, surface, motion)) continue;
        uvec4 bits = texelFetch(last_means, pixel, 0);
        float weight = history_tap_weight(motion.picture, i), root = uintBitsToFloat(bits.z);
        sum = Mean(sum.light + weight * unpack_radiance(bits), sum.square + weight * root * root,
                   sum.count + weight * uintBitsToFloat(bits.w));
        total += weight;
    }
    total = max(total, 1e-20);
    return Mean(sum.light / total, sum.square / total, sum.count / total);
}

float neighbourhood_variance(ivec2 pixel, PixelSurface surface) {
    vec3 sums = vec3(0.0);
    for (int i = 0; i < 25; ++i) {
        ivec2 neighbour = clamp(pixel + ivec2(i % 5, i / 5) - 2, ivec2(0), ivec2(frame.size) - 1);
        float value = luminance(unpack_radiance(texelFetch(samples, neighbour, 0)));
        if (abs(texelFetch(depth, neighbour, 0).x - surface.depth_m) < 0.1 * surface.depth_m)
            sums += vec3(1.0, value, value * value);
    }
    return max(sums.z / sums.x - sums.y * sums.y / (sums.x * sums.x), 0.0);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, frame.size))) return;
    PixelSurface surface = surface_at(pixel);
    Mean mean = Mean(vec3(0.0), 0.0, 0.0);
    float variance = 0.0;
    if (surface.depth_m > 0.0) {
        Motion motion = motion_at(pixel);
        if (frame.continued != 0u) mean = reproject(surface, motion);
        mean.count *= 1.0 - history_blend();
        if (frame.watchful != 0u) {
            ivec2 tile = clamp(ivec2(motion.picture) / int(GRADIENT_TILE), ivec2(0), textureSize(change, 0) - 1);
            // Light that changes by a fraction c each frame lags by c times the count; keep that to about 5%.
            float rate = texelFetch(change, tile, 0).x;
            mean.count = min(mean.count, max(0.05 / max(rate, 1e-6) - 0.1, 0.0));
        }
        vec3 light = unpack_radiance(texelFetch(samples, pixel, 0));
        mean.count += 1.0;
        mean.light += (light - mean.light) / mean.count;
        mean.square += (luminance(light) * luminance(light) - mean.square) / mean.count;
        variance = max(mean.square - luminance(mean.light) * luminance(mean.light), 0.0);
        if (mean.count < SPATIAL_SAMPLES) variance = neighbourhood_variance(pixel, surface);
    }
    imageStore(out_means, pixel,
               uvec4(pack_radiance(mean.light).xy, floatBitsToUint(sqrt(mean.square)), floatBitsToUint(mean.count)));
    imageStore(
        out_texels, pixel,
        pack_texel(FilterTexel(mean.light, sqrt(variance / max(mean.count, 1.0)), surface.normal, surface.depth_m)));
}
