#version 460
// Copies movers' triangles into world space, and boxes them.
#include "scene/gpu_tree/bounded.glsl"
#include "scene/moving/corners.glsl"
#include "scene/moving/movers.glsl"

layout(local_size_x = 128) in;

// clang-format off
writeonly buffer Leaves { BvhTriangle leaves[]; };
writeonly buffer Items { Bounded items[]; };
// clang-format on

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= params.totals[BY_TRIANGLE]) return;
    Mover mover = find_mover(BY_TRIANGLE, index);
    BvhTriangle t =
        world_triangle(mover.instance, instances[mover.instance].first_triangle + index - mover.first[BY_TRIANGLE]);
    uint leaf = params.first_leaf + index;
    leaves[leaf] = t;
    items[index] = t.a == t.b || t.b == t.c || t.c == t.a
                       ? nothing_bounded()
                       : bounded(min(min(t.a, t.b), t.c), max(max(t.a, t.b), t.c), BVH_TRIANGLES | leaf << 2u);
}
