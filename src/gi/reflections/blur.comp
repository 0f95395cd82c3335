#version 460
// One level of an a-trous filter over the rays.
#include "gi/reflections/reuse.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(rgba32ui) writeonly uniform uimage2D out_samples;

void main() {
    ivec2 block = ivec2(gl_GlobalInvocationID.xy), pixel = pixel_of_block(params.blocks, block);
    if (any(greaterThanEqual(block, block_count(params.blocks)))) return;
    uvec4 bits = texelFetch(samples, block, 0);
    if (bits.w != 0u) {
        Reused reused = reuse_rays(pixel, surface_at(pixel), gloss_at(pixel).roughness);
        if (reused.light.w > 0.0) bits.xy = pack_radiance(reused.light.rgb / reused.light.w).xy;
    }
    imageStore(out_samples, block, bits);
}
