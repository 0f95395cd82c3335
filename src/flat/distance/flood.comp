#version 460
// One round of jump flooding.
#include "flat/distance/nearest.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

// clang-format off
layout(push_constant, scalar) uniform Push { int jump; };
// clang-format on
layout(r32ui) writeonly uniform uimage2D out_nearest;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!in_grid(pixel)) return;
    imageStore(out_nearest, pixel, pack_seed(best_seed(pixel, jump)));
}
