#ifndef LAMBENT_GI_GATHER_BLOCKS_GLSL
#define LAMBENT_GI_GATHER_BLOCKS_GLSL

#include "gi/gather/params.h"
#include "render/gbuffer.glsl"
#include "render/radiance.glsl"

ivec2 pixel_of_block(BlockLayout grid, ivec2 block) {
    return ivec2(min(uvec2(block) * grid.side + grid.phase, frame.size - 1u));
}

ivec2 block_count(BlockLayout grid) {
    return ivec2((frame.size + grid.side - 1u) / grid.side);
}

#endif
