// Writes what load_node and load_triangle read. These are texel buffers too, so that they may be as large.
#ifndef LAMBENT_SCENE_STORE_GLSL
#define LAMBENT_SCENE_STORE_GLSL

#include "scene/bvh.h"

layout(rgba32ui) writeonly uniform uimageBuffer nodes;
layout(rgba32ui) writeonly uniform uimageBuffer leaves;

void store_node(uint index, BvhNode node) {
    int first = BVH_NODE_TEXELS * int(index);
    imageStore(nodes, first, uvec4(floatBitsToUint(node.origin), node.unused));
    for (int axis = 0; axis < 3; ++axis) imageStore(nodes, first + 1 + axis, node.spans[axis]);
    imageStore(nodes, first + 4, node.children);
}

void store_triangle(uint index, BvhTriangle triangle) {
    int first = 3 * int(index);
    imageStore(leaves, first, uvec4(floatBitsToUint(triangle.a), triangle.triangle));
    imageStore(leaves, first + 1, uvec4(floatBitsToUint(triangle.b), triangle.instance));
    imageStore(leaves, first + 2, uvec4(floatBitsToUint(triangle.c), triangle.flags));
}

#endif
