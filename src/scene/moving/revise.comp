#version 460
// Brings the triangles of the CPU's trees up to date with their materials, and collapses those whose instance has left.
#include "scene/bvh.h"

layout(local_size_x = 128) in;

// clang-format off
layout(push_constant, scalar) uniform Push { uint count; };
readonly buffer Instances { Instance instances[]; };
readonly buffer Triangles { Triangle triangles[]; };
readonly buffer Materials { Material materials[]; };
buffer Leaves { BvhTriangle leaves[]; };
// clang-format on

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index == 0u || index >= count) return;
    BvhTriangle leaf = leaves[index];
    uint mask = leaf.instance != NONE ? instances[leaf.instance].mask : 0u;
    leaf.flags =
        triangle_flags(materials[triangles[leaf.triangle].material], mask, (leaf.flags & TRIANGLE_MIRRORED) != 0u);
    if (leaf.instance != NONE && instances[leaf.instance].merged == 0u) leaf.b = leaf.c = leaf.a;
    leaves[index] = leaf;
}
