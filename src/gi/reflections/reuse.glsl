// A pixel's reflection from the rays of the 3 x 3 blocks about it, as far as its lobe would blur them anyway.
#ifndef LAMBENT_GI_REFLECTIONS_REUSE_GLSL
#define LAMBENT_GI_REFLECTIONS_REUSE_GLSL

#include "gi/gather/blocks.glsl"
#include "gi/reflections/params.h"
#include "render/denoise/texel.glsl"

// clang-format off
layout(push_constant, scalar) uniform Push { ReflectionParams params; };
// clang-format on
uniform usampler2D samples;

struct Reused {
    vec4 light;       // (sum of weight * radiance, sum of weight)
    float length_m;   // of the rays: a harmonic mean
    float curvature;  // per metre; positive if convex
    vec3 mean;        // of all rays from the same surface, like the next
    vec3 deviation;
};

// The deviation, in pixels, of a blur that is well within the lobe's own: that is about twice alpha in angle, seen at
// the distance of the reflected image.
float blur_pixels(PixelSurface surface, float alpha, float length_m) {
    float pixel_m = view_height_m(surface.position) / float(frame.size.y);
    float camera_m = frame.view.orthographic != 0u ? FAR : distance(surface.position, frame.view.position);
    return 0.6 * alpha / (pixel_m * (1.0 / length_m + 1.0 / camera_m));
}

Reused reuse_rays(ivec2 pixel, PixelSurface surface, float roughness) {
    ivec2 nearest = (pixel - ivec2(params.blocks.phase) + int(params.blocks.side / 2u)) / int(params.blocks.side);
    uvec4 taps[9];
    float kin[9];
    vec2 inverse_length = vec2(0.0), bend = vec2(0.0);
    mat2x3 moments = mat2x3(0.0);
    [[unroll]] for (int i = 0; i < 9; ++i) {
        ivec2 block =
            clamp(nearest + params.step_size * (ivec2(i % 3, i / 3) - 1), ivec2(0), block_count(params.blocks) - 1);
        FilterTexel tap = unpack_texel(taps[i] = texelFetch(samples, block, 0));
        vec3 apart = unproject(ray_position(pixel_of_block(params.blocks, block)), tap.depth_m) - surface.position;
        float slope = dot(apart, surface.normal + tap.normal) * inversesqrt(dot(apart, apart) + 1e-30);
        kin[i] = tap.depth_m > 0.0 ? saturate(1.5 - abs(slope)) * saturate(2.0 * dot(tap.normal, surface.normal) - 1.0)
                                   : 0.0;
        inverse_length += kin[i] * vec2(1.0 / max(tap.noise, 1e-10), 1.0);
        bend += kin[i] * vec2(dot(tap.normal - surface.normal, apart), dot(apart, apart));
        moments += mat2x3(tap.light, tap.light * tap.light) * kin[i];
    }
    if (inverse_length.y == 0.0) return Reused(vec4(0.0), 0.0, 0.0, vec3(0.0), vec3(FAR));
    moments /= inverse_length.y;
    Reused reused = Reused(vec4(0.0), inverse_length.y / inverse_length.x, bend.x / max(bend.y, 1e-30), moments[0],
                           sqrt(max(moments[1] - moments[0] * moments[0], 0.0)));

    float alpha = roughness * roughness, blur = max(blur_pixels(surface, alpha, reused.length_m), 0.4);
    [[unroll]] for (int i = 0; i < 9; ++i) {
        ivec2 block =
            clamp(nearest + params.step_size * (ivec2(i % 3, i / 3) - 1), ivec2(0), block_count(params.blocks) - 1);
        FilterTexel tap = unpack_texel(taps[i]);
        vec2 offset = vec2(pixel_of_block(params.blocks, block) - pixel) / blur;
        // Normals are stored to about 0.02.
        vec3 turn = (tap.normal - surface.normal) / (0.5 * alpha + 0.04);
        reused.light += vec4(tap.light, 1.0) * (kin[i] * (exp(-0.5 * (dot(offset, offset) + dot(turn, turn))) + 1e-4));
    }
    return reused;
}

#endif
