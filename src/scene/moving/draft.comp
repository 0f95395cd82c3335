#version 460
// Copies a mesh's triangles, in its own space, and boxes them for a tree.
#include "scene/gpu_tree/bounded.glsl"
#include "scene/moving/corners.glsl"
#include "scene/moving/params.h"
#include "scene/store.glsl"

layout(local_size_x = 128) in;

// clang-format off
layout(push_constant, scalar) uniform Push { DraftParams params; };
writeonly buffer Items { TreeItem items[]; };
// clang-format on

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= params.count) return;
    uint id = params.first_triangle + index;
    uvec3 corners = triangles[id].vertices;
    BvhTriangle t = BvhTriangle(positions[corners.x], id, positions[corners.y], NONE, positions[corners.z],
                                triangle_flags(materials[triangles[id].material], 0u, false));
    store_triangle(params.first_leaf + index, t);
    Bounded box = bounded(t, params.first_leaf + index);
    items[index] = TreeItem(box, 0.5 * (box.lo + box.hi));
}
