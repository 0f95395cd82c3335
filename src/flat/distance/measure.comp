#version 460
// A second round of jump 1, which mends most of the flood's mistakes, and the distance. With no wall it is the
// diagonal.
#include "flat/distance/nearest.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

layout(r32f) writeonly uniform image2D out_distances;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!in_grid(pixel)) return;
    float distance_px = distance(vec2(best_seed(pixel, 1)), vec2(pixel));
    imageStore(out_distances, pixel, vec4(min(distance_px, length(vec2(grid.size)))));
}
