#version 460
// The characters' shadows for one pixel in each block, a different one in each frame. A kernel this small keeps many
// more rays in flight than toon/shade can, and the film's average smooths the blocks.
#include "render/toon/rays.glsl"

#include "render/toon/lights.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

// clang-format off
layout(push_constant, scalar) uniform Push { ToonShadowParams params; };
// clang-format on
layout(rgba32ui) writeonly uniform uimage2D out_shadow_blocks;

// The block's first pixel, from this frame's on, that shows a character; or -1.
ivec2 chosen_pixel(ivec2 block) {
    for (uint i = 0u; i < params.block * params.block; ++i) {
        ivec2 pixel = block * int(params.block) + block_pixel(frame.sample_index + i, params.block);
        pixel = min(pixel, ivec2(frame.size) - 1);
        uint instance = toon_pixel_at(pixel).surface.instance;
        if (instance != NONE && toon_instances[instance].character != NONE) return pixel;
    }
    return ivec2(-1);
}

void main() {
    ivec2 block = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(block, imageSize(out_shadow_blocks)))) return;
    ivec2 pixel = chosen_pixel(block);
    ShadowBlock found = ShadowBlock(NONE, 0.0, uvec2(0u));
    if (pixel.x >= 0) {
        SceneTriangle source = toon_pixel_at(pixel).surface;
        PixelSurface place = surface_at(pixel);
        vec3 front = front_of(posed_triangle(source));
        place.normal = faceforward(front, -towards_camera(place.position), front);
        found = ShadowBlock(toon_instances[source.instance].character, place.depth_m, uvec2(0u));

        Sampler numbers = Sampler(frame.sample_index, hash(block.x, block.y));
        for (uint i = 0u; i < min(own_light_count(), BLOCK_LIGHTS); ++i) {
            ToonLight light = own_light(place.position, found.character, i, next_2d(numbers));
            if (!(luminance(light.irradiance) > 0.0)) continue;
            uint seed = hash(numbers.seed, numbers.index);
            found.clear |= uvec2(shadows_at(pixel, place, found.character, light, params.self_bias_m, seed)) << i;
        }
    }
    imageStore(out_shadow_blocks, block, uvec4(found.character, floatBitsToUint(found.depth_m), found.clear));
}
