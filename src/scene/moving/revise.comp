#version 460
// Brings the triangles of fixed trees up to date with their materials and masks, and collapses those whose instance has
// left.
#include "scene/bindings.glsl"
#include "scene/store.glsl"

layout(local_size_x = 256) in;

// clang-format off
layout(push_constant, scalar) uniform Push { uint count; };
// clang-format on

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index == 0u || index >= count) return;
    BvhTriangle leaf = load_triangle(index);
    uint mask = leaf.instance != NONE ? instances[leaf.instance].mask : 0u;
    leaf.flags =
        triangle_flags(materials[triangles[leaf.triangle].material], mask, (leaf.flags & TRIANGLE_MIRRORED) != 0u);
    if (leaf.instance != NONE && instances[leaf.instance].merged == 0u) leaf.b = leaf.c = leaf.a;
    store_triangle(index, leaf);
}
