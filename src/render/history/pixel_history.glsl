// A running mean of light for each pixel, with all that its reprojection needs in one texel.
#ifndef LAMBENT_RENDER_HISTORY_PIXEL_HISTORY_GLSL
#define LAMBENT_RENDER_HISTORY_PIXEL_HISTORY_GLSL

#include "render/history/history.glsl"
#include "render/motion.glsl"
#include "render/radiance.glsl"

const float MAX_HISTORY_WEIGHT = 256.0;  // a half float still counts in quarters here

// `mean` is (light, the weight behind it). The first two words are packed radiance.
uvec4 pack_history(vec4 mean, PixelSurface surface) {
    return uvec4(pack_radiance(mean.rgb).xy, packHalf2x16(vec2(0.0, mean.w)) | pack_rough_direction(surface.normal),
                 floatBitsToUint(surface.depth_m));
}

vec4 unpack_history(uvec4 bits) {
    return vec4(unpack_radiance(bits), unpackHalf2x16(bits.z).y);
}

// The mean at `picture` in the last frame, faded by the history clock: bilinear, over just the taps that showed a
// surface like this one within `slack` pixels of where it was. Its weight is 0 on a disocclusion.
vec4 reproject_history(usampler2D last, vec2 picture, PixelSurface surface, float depth_m, float slack) {
    if (frame.continued == 0u) return vec4(0.0);
    float tolerance_m = depth_tolerance_m(surface, depth_m, slack), total = 0.0;
    vec4 sum = vec4(0.0);
    [[unroll]] for (int i = 0; i < 4; ++i) {
        ivec2 pixel = history_tap(picture, i);
        uvec4 bits = texelFetch(last, clamp(pixel, ivec2(0), ivec2(frame.size) - 1), 0);
        bool same = all(lessThan(uvec2(pixel), frame.size)) && abs(uintBitsToFloat(bits.w) - depth_m) < tolerance_m &&
                    dot(unpack_rough_direction(bits.z), surface.normal) > 0.6;
        vec4 tap = unpack_history(bits);
        float weight = same && tap.w > 0.0 ? history_tap_weight(picture, i) : 0.0;
        sum += tap * weight;
        total += weight;
    }
    sum /= max(total, 1e-20);
    // Each resampling adds f (1 - f) to the variance of the blur. Keep that to a few pixels.
    vec2 f = fract(picture - 0.5);
    float sharp_frames = 12.0 / (dot(f, 1.0 - f) + 1e-6);
    return vec4(sum.rgb, min(sum.w * (1.0 - history_blend()), min(sharp_frames, MAX_HISTORY_WEIGHT)));
}

// `fresh` is (sum of weight * light, sum of weight).
vec4 extend_history(vec4 mean, vec4 fresh) {
    float weight = mean.w + fresh.w;
    return weight > 0.0 ? vec4(mean.rgb + (fresh.rgb - mean.rgb * fresh.w) / weight, weight) : vec4(0.0);
}

#endif
