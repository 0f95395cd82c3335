// main() of a kernel that looks up the light of the pixels that upsample.comp could not serve: thin things, and the
// edges of others. The includer defines TEAM_LOOKUP, what blocks_main.glsl asks for, and
// `vec4 last_resort(ivec2 pixel)`, like look_up.
#ifndef LAMBENT_GI_GATHER_STRAYS_MAIN_GLSL
#define LAMBENT_GI_GATHER_STRAYS_MAIN_GLSL

#include "gi/gather/blocks.glsl"
#include "gi/gather/team.glsl"
#include "gpu/containers.glsl"

// clang-format off
readonly buffer Strays { WorkList strays; uint stray_pixels[]; };
// clang-format on
uniform usampler2D blocks;
layout(rg32ui) writeonly uniform uimage2D out_irradiance;

// The fallback on a miss, such as a place that has only now come into view: the nearby blocks that are nearest in
// depth.
vec4 borrow_light(ivec2 pixel, float depth_m) {
    vec4 sum = vec4(0.0);
    [[unroll]] for (int i = 0; i < 25; ++i) {
        ivec2 offset = ivec2(i % 5, i / 5) - 2;
        uvec4 texel = texelFetch(
            blocks,
            clamp(pixel / int(block_layout().side) + offset * abs(offset), ivec2(0), block_count(block_layout()) - 1),
            0);
        float gap = 0.01 + abs(uintBitsToFloat(texel.z) / depth_m - 1.0);
        if (texel.z != 0u) sum += vec4(unpack_radiance(texel), 1.0) / (gap * gap * gap * gap);
    }
    return sum;
}

// (weight * irradiance, weight), in the thread that `stores`. Where the blocks about a miss have no light yet either,
// the pixel that stands for its block has at least asked for some.
vec4 find_light(ivec2 pixel, bool stores) {
    vec4 light = vec4(0.0);
    ivec2 asked = pixel;
    for (uint attempt = 0u; attempt < 2u; ++attempt) {
        PixelSurface surface = surface_at(asked);
        vec4 found = look_up(surface);
        if (light.w == 0.0 && surface.depth_m > 0.0) light = found;
        if (stores && light.w == 0.0 && attempt == 0u) light = borrow_light(pixel, surface.depth_m);
        if (!group_any(stores && light.w == 0.0)) break;
        asked = pixel_of_block(block_layout(), pixel / int(block_layout().side));
    }
    return stores && light.w == 0.0 ? last_resort(pixel) : light;
}

void main() {
    // The list overflows when most of the view is new.
    bool all_pixels = strays.count > stray_pixels.length();
    uint count = all_pixels ? frame.size.x * frame.size.y : strays.count;
    for (uint first = gl_WorkGroupID.x * GROUP_TEAMS; first < count; first += gl_NumWorkGroups.x * GROUP_TEAMS) {
        uint index = first + gl_LocalInvocationID.x / TEAM_THREADS;
        bool stores = index < count && team_lane() == 0u;
        index = min(index, count - 1u);
        ivec2 pixel =
            all_pixels ? ivec2(index % frame.size.x, index / frame.size.x) : unpack_pixel(stray_pixels[index]);
        stores = stores && texelFetch(depth, pixel, 0).x > 0.0;
        vec4 light = find_light(pixel, stores);
        if (stores && light.w > 0.0) imageStore(out_irradiance, pixel, pack_radiance(light.rgb / light.w));
    }
}

#endif
