// main() of a kernel that looks up the light of each block. The includer defines
//     BlockLayout block_layout()
//     vec4 look_up(PixelSurface surface)      (irradiance, 1), or 0 on a miss
#ifndef LAMBENT_GI_GATHER_BLOCKS_MAIN_GLSL
#define LAMBENT_GI_GATHER_BLOCKS_MAIN_GLSL

#include "gi/gather/blocks.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

// Packed irradiance, depth (0 if there is no light to share) and normal.
layout(rgba32ui) writeonly uniform uimage2D out_blocks;

void main() {
    ivec2 block = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(block, block_count(block_layout())))) return;
    PixelSurface surface = surface_at(pixel_of_block(block_layout(), block));
    vec4 light = vec4(0.0);
    if (surface.depth_m > 0.0) light = look_up(surface);
    imageStore(
        out_blocks, block,
        uvec4(pack_radiance(light.rgb).xy, floatBitsToUint(surface.depth_m * light.w), pack_direction(surface.normal)));
}

#endif
