#version 460
// Averages jittered frames, which anti-aliases them and removes the noise of direct light.
// In motion it is temporal anti-aliasing (Karis 2014, "High Quality Temporal Supersampling").
#include "render/gbuffer.glsl"
#include "render/params.h"
#include "render/radiance.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

// clang-format off
layout(push_constant, scalar) uniform Push { AccumulateParams params; };
// clang-format on
uniform usampler2D color;
uniform sampler2D history;
layout(rgba32f) writeonly uniform image2D out_picture;

ivec2 inside(ivec2 pixel) {
    return clamp(pixel, ivec2(0), ivec2(frame.size) - 1);
}

vec4 catmull_rom_weights(float t) {
    return vec4(t * (t * (1.0 - 0.5 * t) - 0.5), 1.0 + t * t * (1.5 * t - 2.5), t * (0.5 + t * (2.0 - 1.5 * t)),
                t * t * (0.5 * t - 0.5));
}

// Bicubic, because bilinear resampling would blur a little more each frame. The four corner taps are left out.
vec3 sample_history(vec2 picture) {
    vec2 corner = floor(picture - 0.5), fraction = picture - 0.5 - corner;
    vec4 across = catmull_rom_weights(fraction.x), down = catmull_rom_weights(fraction.y);
    vec4 sum = vec4(0.0);
    [[unroll]] for (int y = 0; y < 4; ++y) {
        [[unroll]] for (int x = 0; x < 4; ++x) {
            if (x % 3 == 0 && y % 3 == 0) continue;
            sum += vec4(texelFetch(history, inside(ivec2(corner) + ivec2(x, y) - 1), 0).rgb, 1.0) * across[x] * down[y];
        }
    }
    return sum.rgb / sum.a;
}

// The history, moved to where it now shows and held within the colours around this pixel.
vec3 reprojected(ivec2 pixel, vec3 current) {
    vec3 lo = current, hi = current;
    float nearest_m = FAR;
    [[unroll]] for (int i = 0; i < 9; ++i) {
        ivec2 neighbour = inside(pixel + ivec2(i % 3, i / 3) - 1);
        vec3 rgb = unpack_radiance(texelFetch(color, neighbour, 0));
        lo = min(lo, rgb);
        hi = max(hi, rgb);
        float depth_m = texelFetch(depth, neighbour, 0).x;
        if (depth_m > 0.0) nearest_m = min(nearest_m, depth_m);
    }
    // An edge moves with its nearer side. The sky is as good as 1000 km away.
    vec3 before = project(frame.previous_view, unproject(vec2(pixel) + 0.5, nearest_m < FAR ? nearest_m : 1e6));
    bool seen =
        before.z > 0.0 && all(greaterThanEqual(before.xy, vec2(0.0))) && all(lessThan(before.xy, vec2(frame.size)));
    return seen ? clamp(sample_history(before.xy), lo, hi) : current;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, frame.size))) return;
    vec3 result = unpack_radiance(texelFetch(color, pixel, 0));
    if (params.blend < 1.0) {
        vec3 past = params.moving != 0u ? reprojected(pixel, result) : texelFetch(history, pixel, 0).rgb;
        result = past + (result - past) * params.blend;
    }
    imageStore(out_picture, pixel, vec4(result, 1.0));
}
