#version 460
// A solid pixel is its own nearest.
#include "flat/distance/nearest.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

uniform usampler2D gathered;
layout(r32ui) writeonly uniform uimage2D out_nearest;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!in_grid(pixel)) return;
    bool solid = unpack4(texelFetch(gathered, pixel, 0).xy).a != 0.0;
    imageStore(out_nearest, pixel, pack_seed(solid ? pixel : NO_SEED));
}
