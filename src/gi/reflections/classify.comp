#version 460
// Lists the blocks that trace a ray in this frame: all whose lobe is narrow, and one in four of the other traced ones.
#include "gi/gather/blocks.glsl"
#include "gi/reflections/params.h"
#include "gpu/containers.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

// clang-format off
layout(push_constant, scalar) uniform Push { ReflectionParams params; };
buffer Traced { TracedBlocks traced; uint traced_blocks[]; };
// clang-format on
layout(rgba32ui) writeonly uniform uimage2D out_samples;

shared uvec2 counts, firsts;

void main() {
    ivec2 block = ivec2(gl_GlobalInvocationID.xy);
    bool inside = all(lessThan(block, block_count(params.blocks)));
    if (inside) imageStore(out_samples, block, uvec4(0u));
    Gloss lobe = gloss_at(pixel_of_block(params.blocks, block));
    bool its_turn = uint(block.x % 2 + block.y % 2 * 2) == hash(frame.index) % 4u;
    uint wide = uint(lobe.roughness >= NARROW_ROUGHNESS);
    bool wanted = inside && traced_share(lobe) > 0.0 && (wide == 0u || its_turn);

    // A group's blocks stay together in the list, since their rays are alike.
    if (gl_LocalInvocationIndex == 0u) counts = uvec2(0u);
    barrier();
    uint place = wanted ? atomicAdd(counts[wide], 1u) : 0u;
    barrier();
    uint count = counts.x + counts.y;
    if (gl_LocalInvocationIndex == 0u && count > 0u) {
        firsts = uvec2(atomicAdd(traced.counts.x, counts.x), atomicAdd(traced.counts.y, counts.y));
        uint total = atomicAdd(traced.list.count, count) + count;
        atomicMax(traced.list.groups.x, min((total + LIST_GROUP - 1u) / LIST_GROUP, MAX_GROUPS));
    }
    barrier();
    place += firsts[wide];
    if (wanted) traced_blocks[wide != 0u ? traced_blocks.length() - 1 - place : place] = pack_pixel(block);
}
