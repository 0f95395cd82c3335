// The surfels as gather/blocks_main.glsl and strays_main.glsl want them.
#ifndef LAMBENT_GI_SURFELS_LOOKUP_GLSL
#define LAMBENT_GI_SURFELS_LOOKUP_GLSL

#include "gi/surfels/sample.glsl"

BlockLayout block_layout() {
    return params.blocks;
}

vec4 look_up(PixelSurface surface) {
    vec4 sum = sample_surfels(surface.position, surface.normal);
    return sum.w > MIN_TOTAL_WEIGHT ? sum / sum.w : vec4(0.0);
}

#endif
