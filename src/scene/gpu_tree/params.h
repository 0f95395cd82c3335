#ifndef LAMBENT_SCENE_GPU_TREE_PARAMS_H
#define LAMBENT_SCENE_GPU_TREE_PARAMS_H

#include "scene/bvh.h"

SHARED_BEGIN

// A reference, as in a BvhNode, and a box about what it names. Rays never reach one whose box is empty.
struct Bounded {
    vec3 lo;
    uint reference;
    vec3 hi;
};

SHARED_FUNCTION Bounded nothing_bounded() {
    Bounded nothing;
    nothing.lo = vec3(BVH_REACH);
    nothing.reference = BVH_EMPTY;
    nothing.hi = vec3(-BVH_REACH);
    return nothing;
}

SHARED_FUNCTION float half_area(Bounded box) {
    vec3 size = max(box.hi - box.lo, 0.0f);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

struct TreeItem {
    Bounded box;
    vec3 anchor;  // items whose anchors are close become neighbours in the tree
};

struct TreeState {
    Bounded root;
    uint cost;  // the nodes' summed area, in units of the root's over TREE_COST_SCALE
};
const float TREE_COST_SCALE = 4096.0f;

struct TreeParams {
    uint count;  // of items
    uint first_node;
    uint key_bits;  // how many shape the tree; below them it is balanced, which bounds its depth
};

struct JoinParams {
    Bounded still;
    uint count;  // of trees from the GPU
    uint node;
};

// A key is a Morton code in two words of this many bits, then its item.
const uint KEY_WORD_BITS = 30u;

// A pass of the sort merges this many runs into one.
const uint SORT_WAYS = 4u;

struct SortParams {
    uint count;
    uint run;  // the length of the runs that are already sorted
};

SHARED_END

#endif
