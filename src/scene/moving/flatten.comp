#version 460
// Copies movers' triangles into world space, and boxes them.
#include "scene/gpu_tree/bounded.glsl"
#include "scene/moving/corners.glsl"
#include "scene/moving/movers.glsl"
#include "scene/store.glsl"

layout(local_size_x = 128) in;

// clang-format off
writeonly buffer Items { TreeItem items[]; };
// clang-format on

// A rigid mover's anchors are drawn towards its centre by this factor. Its triangles then share a subtree, which stays
// tight as it moves, and do not pair up with those of a passing neighbour.
const float RIGID_HUDDLE = 1.0 / 32.0;

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= params.totals[BY_TRIANGLE]) return;
    Mover mover = find_mover(BY_TRIANGLE, index);
    BvhTriangle t =
        world_triangle(mover.instance, instances[mover.instance].first_triangle + index - mover.first[BY_TRIANGLE]);
    uint leaf = params.first_leaf + index;
    store_triangle(leaf, t);
    Bounded box = bounded(t, leaf);
    vec3 anchor = 0.5 * (box.lo + box.hi);
    if (instances[mover.instance].first_deformed == NONE && box.lo.x <= box.hi.x) {
        vec3 center = instances[mover.instance].world_from_mesh * vec4(0.5 * (mover.lo + mover.hi), 1.0);
        anchor = mix(center, anchor, RIGID_HUDDLE);
    }
    items[index] = TreeItem(box, anchor);
}
