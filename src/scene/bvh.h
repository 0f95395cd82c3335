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

// A byte q stands for the plane origin + (BVH_GRID_BIAS + q) * scale. 1024 + q is a half float whose low byte is q, so
// bytes become floats by masking, two at a time.
const float BVH_GRID_BIAS = 1024.0f;

// Four children with boxes on an 8-bit grid, after Ylitie, Karras and Laine 2017. Byte i of a bound is child i's.
// A node depends only on its children's boxes, so it can be refitted alone.
struct BvhNode {
    vec3 origin;
    vec3 scale;
    uvec3 lo;
    uvec3 hi;
    uvec4 children;
};

// A node over this box, with no children yet. A step of its grid is never finer than the coordinates.
SHARED_FUNCTION BvhNode childless_node(vec3 lo, vec3 hi) {
    BvhNode node;
    node.scale = max((hi - lo) / 252.0f, max(abs(lo), abs(hi)) / 4194304.0f + 1e-20f);
    node.origin = lo - (BVH_GRID_BIAS + 1.0f) * node.scale;
    node.lo = uvec3(NONE);
    node.hi = uvec3(0u);
    node.children = uvec4(BVH_EMPTY);
    return node;
}

SHARED_FUNCTION BvhNode with_child(BvhNode node, int slot, vec3 lo, vec3 hi, uint reference) {
    const float slack = 1.0f / 64.0f;  // in steps; it covers rounding here and in traversal
    uint shift = 8u * uint(slot);
    node.lo ^= (255u - uvec3(floor((lo - node.origin) / node.scale - (BVH_GRID_BIAS + slack)))) << shift;
    node.hi |= uvec3(ceil((hi - node.origin) / node.scale - (BVH_GRID_BIAS - slack))) << shift;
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
