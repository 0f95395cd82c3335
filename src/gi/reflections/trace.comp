#version 460
// One reflection ray for each listed block.
#include "gi/gather/blocks.glsl"
#include "gi/reflections/follow.glsl"
#include "gi/reflections/params.h"
#include "render/denoise/texel.glsl"
#include "render/motion.glsl"

layout(local_size_x = LIST_GROUP) in;

// clang-format off
layout(push_constant, scalar) uniform Push { ReflectionParams params; };
readonly buffer Traced { WorkList traced; uint traced_blocks[]; };
// clang-format on
uniform usampler2D last_history;
layout(rgba32ui) writeonly uniform uimage2D out_samples;  // filter texels, with the ray's length in place of noise

void main() {
    // A dispatch has a limit on its groups, which only the largest pictures pass.
    for (uint index = gl_GlobalInvocationID.x; index < traced.count; index += MAX_GROUPS * LIST_GROUP) {
        ivec2 block = unpack_pixel(traced_blocks[index]), pixel = pixel_of_block(params.blocks, block);
        Gloss lobe = gloss_at(pixel);
        PixelSurface surface = surface_at(pixel);
        // A square of 4 x 4 blocks takes a run of one sequence, so its directions are stratified in space as well as
        // time.
        uint number = uint(block.x / 2 % 2 + block.y / 2 % 2 * 2 + block.x % 2 * 4 + block.y % 2 * 8);
        Sampler numbers = Sampler(frame.index * 16u + number, hash(block.x / 4, block.y / 4));
        float spread = if_orthographic(frame.view, 0.0, frame.view.half_extent.y / float(frame.size.y));
        LobeRay ray = lobe_ray(ray_origin_at(pixel), surface.normal, lobe, towards_camera(surface.position),
                               next_2d(numbers), hash(numbers.index, numbers.seed), spread);
        vec3 guess = unpack_radiance(
            texelFetch(last_history, clamp(ivec2(motion_at(pixel).picture), ivec2(0), ivec2(frame.size) - 1), 0));
        vec4 found = follow(ray, lobe.roughness, guess, params.visit_chance, numbers);
        imageStore(out_samples, block, pack_texel(FilterTexel(found.rgb, found.w, surface.normal, surface.depth_m)));
    }
}
