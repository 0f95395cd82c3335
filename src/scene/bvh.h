// The layout of the bounding volume hierarchy. One array of nodes holds the top level and every tree below it.
#ifndef LAMBENT_SCENE_BVH_H
#define LAMBENT_SCENE_BVH_H

#include "scene/types.h"

SHARED_BEGIN

// A reference is a node's index, or one of these tags on an index.
const uint BVH_TRIANGLES = 0x80000000u;  // | first << 2 | count - 1
const uint BVH_INSTANCE = 0xc0000000u;   // | instance
const uint BVH_INDEX_MASK = 0x3fffffffu;
const uint BVH_EMPTY = BVH_TRIANGLES;  // leaf triangle 0 has no area
const uint BVH_MAX_LEAF = 4u;
const uint BVH_STACK_SIZE = 96u;

// A span is a box's extent along one axis. Read as a float, it is the centre, less the node's origin. Shifted up by
// this many bits, it is the half width, as a float with 6 bits of fraction and any sign. So one instruction decodes it,
// and the near and far planes follow with no choice between them.
const uint BVH_SPAN_SHIFT = 17u;
const uint BVH_NO_SPAN = 0x7e000000u;  // beyond any ray

// Four children. A node depends only on their boxes, so it can be refitted alone.
struct BvhNode {
    vec3 origin;
    uint unused;
    uvec4 spans[3];  // by axis, then by child
    uvec4 children;
};
const int BVH_NODE_TEXELS = 5;

// A node over this box, with no children yet.
SHARED_FUNCTION BvhNode childless_node(vec3 lo, vec3 hi) {
    BvhNode node;
    node.origin = 0.5f * (lo + hi);
    node.unused = 0u;
    node.spans[0] = node.spans[1] = node.spans[2] = uvec4(BVH_NO_SPAN);
    node.children = uvec4(BVH_EMPTY);
    return node;
}

SHARED_FUNCTION BvhNode with_child(BvhNode node, int slot, vec3 lo, vec3 hi, uint reference) {
    const uint step_size = 1u << (31u - BVH_SPAN_SHIFT);  // between the floats that end in the same half width
    // The least centre keeps its exponent from going below 0.
    vec3 center = 0.5f * (lo + hi) - node.origin;
    center = mix(center, vec3(1e-30f), lessThan(abs(center), vec3(1e-30f)));
    // The centre moves by up to 2^-10 of itself. The rest covers rounding, here and in traversal.
    vec3 half_width = 0.5f * (hi - lo) + abs(center) / 1000.0f + max(abs(lo), abs(hi)) / 4194304.0f + 1e-20f;
    uvec3 low_bits = (floatBitsToUint(half_width) >> BVH_SPAN_SHIFT) + 1u;
    uvec3 spans = (floatBitsToUint(center) - low_bits + step_size / 2u) / step_size * step_size + low_bits;
    for (int axis = 0; axis < 3; ++axis) node.spans[axis][slot] = spans[axis];
    node.children[slot] = reference;
    return node;
}

// Further out than this, in metres, the areas of boxes would overflow.
const float BVH_REACH = 1e12f;

const uint TRIANGLE_CUTOUT = 1u;  // needs the alpha test
const uint TRIANGLE_SINGLE_SIDED = 2u;
const uint TRIANGLE_MIRRORED = 4u;  // its front is clockwise

// Those, and the instance's mask, which is 0 for a triangle in its mesh's space.
SHARED_FUNCTION uint triangle_flags(Material material, uint instance_mask, bool mirrored) {
    return (material.alpha_mode != ALPHA_OPAQUE || material.transmission > 0.0f ? TRIANGLE_CUTOUT : 0u) |
           (material.double_sided != 0u ? 0u : TRIANGLE_SINGLE_SIDED) | (mirrored ? TRIANGLE_MIRRORED : 0u) |
           instance_mask;
}

// Whole vertices, not edges: triangles that share one must see the same bits.
struct BvhTriangle {
    vec3 a;
    uint triangle;  // in the scene's `triangles`
    vec3 b;
    uint instance;  // if the vertices are in world space; NONE if they are in the mesh's
    vec3 c;
    uint flags;
};

SHARED_END

#endif
