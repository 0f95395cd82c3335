// Writes what load_node and load_triangle read. These are texel buffers too, so that they may be as large.
#ifndef LAMBENT_SCENE_STORE_GLSL
#define LAMBENT_SCENE_STORE_GLSL

#include "scene/bvh.h"

layout(rgba32ui) writeonly uniform uimageBuffer nodes;
layout(rgba32ui) writeonly uniform uimageBuffer leaves;

void store_node(uint index, BvhNode node) {
    int first = 4 * int(index);
    imageStore(nodes, first, floatBitsToUint(vec4(node.origin, node.scale.x)));
    imageStore(nodes, first + 1, uvec4(floatBitsToUint(node.scale.yz), node.lo.xy));
    imageStore(nodes, first + 2, uvec4(node.lo.z, node.hi));
    imageStore(nodes, first + 3, node.children);
}

void store_triangle(uint index, BvhTriangle triangle) {
    int first = 3 * int(index);
    imageStore(leaves, first, uvec4(floatBitsToUint(triangle.a), triangle.triangle));
    imageStore(leaves, first + 1, uvec4(floatBitsToUint(triangle.b), triangle.instance));
    imageStore(leaves, first + 2, uvec4(floatBitsToUint(triangle.c), triangle.flags));
}

#endif
