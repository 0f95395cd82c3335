// The rays of the blocks that classify.comp has listed.
#ifndef LAMBENT_GI_REFLECTIONS_LOBES_GLSL
#define LAMBENT_GI_REFLECTIONS_LOBES_GLSL

#include "gi/gather/blocks.glsl"
#include "gi/reflections/params.h"
#include "gpu/containers.glsl"

layout(local_size_x = LIST_GROUP) in;

// clang-format off
layout(push_constant, scalar) uniform Push { ReflectionParams params; };
readonly buffer Traced { TracedBlocks traced; uint traced_blocks[]; };
// clang-format on

ivec2 listed_block(uint index) {
    uint narrow = traced.counts.x;
    return unpack_pixel(traced_blocks[index < narrow ? index : traced_blocks.length() - 1 - (index - narrow)]);
}

// A square of 4 x 4 blocks takes a run of one sequence, so its directions are stratified in space as well as time.
Sampler numbers_of(ivec2 block) {
    uint number = uint(block.x / 2 % 2 + block.y / 2 % 2 * 2 + block.x % 2 * 4 + block.y % 2 * 8);
    return Sampler(frame.index * 16u + number, hash(block.x / 4, block.y / 4));
}

#endif
