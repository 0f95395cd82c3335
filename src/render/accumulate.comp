#version 460
// Averages jittered frames, which anti-aliases them and removes the noise of direct light.
// In motion it is temporal anti-aliasing (Karis 2014, "High Quality Temporal Supersampling").
#include "render/history/history.glsl"
#include "render/motion.glsl"
#include "render/params.h"
#include "render/radiance.glsl"

const uvec2 GROUP = uvec2(16u, 8u), TILE = GROUP + 2u;
layout(local_size_x = GROUP.x, local_size_y = GROUP.y) in;

// clang-format off
layout(push_constant, scalar) uniform Push { AccumulateParams params; };
// clang-format on
uniform usampler2D color;
uniform usampler2D reflectance;
uniform sampler2D last_picture;  // with its lighting in alpha
layout(rgba32f) writeonly uniform image2D out_picture;

ivec2 inside(ivec2 pixel) {
    return clamp(pixel, ivec2(0), ivec2(frame.size) - 1);
}

// A colour, and its luminance without the surface's texture.
vec4 with_lighting(ivec2 pixel) {
    vec3 rgb = unpack_radiance(texelFetch(color, pixel, 0));
    return vec4(rgb, luminance(rgb) / luminance(demodulator(unpack_radiance(texelFetch(reflectance, pixel, 0)))));
}

// The group's pixels and a border of one, so that each is fetched and decoded once.
shared vec4 tile_colors[TILE.y][TILE.x];
shared float tile_depths_m[TILE.y][TILE.x];

void fill_tile() {
    for (uint i = gl_LocalInvocationIndex; i < TILE.x * TILE.y; i += GROUP.x * GROUP.y) {
        uvec2 place = uvec2(i % TILE.x, i / TILE.x);
        ivec2 pixel = inside(ivec2(gl_WorkGroupID.xy * GROUP + place) - 1);
        tile_colors[place.y][place.x] = with_lighting(pixel);
        tile_depths_m[place.y][place.x] = texelFetch(depth, pixel, 0).x;
    }
    barrier();
}

vec4 catmull_rom_weights(float t) {
    return vec4(t * (t * (1.0 - 0.5 * t) - 0.5), 1.0 + t * t * (1.5 * t - 2.5), t * (0.5 + t * (2.0 - 1.5 * t)),
                t * t * (0.5 * t - 0.5));
}

// Bicubic, because bilinear resampling would blur a little more each frame. The four corner taps are left out.
vec4 sample_history(vec2 picture) {
    vec2 corner = floor(picture - 0.5), fraction = picture - 0.5 - corner;
    vec4 across = catmull_rom_weights(fraction.x), down = catmull_rom_weights(fraction.y);
    vec4 sum = vec4(0.0);
    float total = 0.0;
    [[unroll]] for (int y = 0; y < 4; ++y) {
        [[unroll]] for (int x = 0; x < 4; ++x) {
            if (x % 3 == 0 && y % 3 == 0) continue;
            sum += texelFetch(last_picture, inside(ivec2(corner) + ivec2(x, y) - 1), 0) * across[x] * down[y];
            total += across[x] * down[y];
        }
    }
    return sum / total;
}

// The history, moved to where it now shows and held within the colours around this pixel.
vec4 reprojected(ivec2 pixel, vec4 current) {
    vec4 lo = current, hi = current;
    float nearest_m = FAR;
    ivec2 nearest = pixel;
    [[unroll]] for (int i = 0; i < 9; ++i) {
        ivec2 offset = ivec2(i % 3, i / 3), place = ivec2(gl_LocalInvocationID.xy) + offset;
        vec4 value = tile_colors[place.y][place.x];
        lo = min(lo, value);
        hi = max(hi, value);
        float depth_m = tile_depths_m[place.y][place.x];
        if (depth_m > 0.0 && depth_m < nearest_m) {
            nearest_m = depth_m;
            nearest = pixel + offset - 1;
        }
    }
    // An edge moves with its nearer side.
    nearest = inside(nearest);
    vec2 before = motion_at(nearest).picture + vec2(pixel - nearest);
    bool seen = all(greaterThanEqual(before, vec2(0.0))) && all(lessThan(before, vec2(frame.size)));
    if (!seen) return current;
    // On a texture the range of colours is wide and would let old light through; the range of lighting is not.
    vec4 past = sample_history(before);
    if (frame.watchful != 0u) {
        // Where the lighting is an even slope, jitter explains only a little of its range; at an edge, all of it.
        float slack = abs(lo.a + hi.a - 2.0 * current.a) + 0.15 * (hi.a - lo.a);
        lo.a = max(lo.a, current.a - slack);
        hi.a = min(hi.a, current.a + slack);
    }
    if (past.a > 0.0) past *= clamp(past.a, lo.a, hi.a) / past.a;
    return clamp(past, lo, hi);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    fill_tile();
    if (any(greaterThanEqual(pixel, frame.size))) return;
    vec4 result = tile_colors[gl_LocalInvocationID.y + 1u][gl_LocalInvocationID.x + 1u];
    if (params.blend < 1.0) {
        vec4 past = params.moving != 0u ? reprojected(pixel, result) : texelFetch(last_picture, pixel, 0);
        result = past + (result - past) * (params.moving != 0u ? max(params.blend, history_blend()) : params.blend);
    }
    imageStore(out_picture, pixel, result);
}
