#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/box.hpp"
#include "scene/bvh.h"

namespace lambent::scene {

struct BvhItem {
    Box box;
    uint id;
};

struct Tree {
    uint root = BVH_EMPTY;
    Box bounds;
    uint stack_need = 0;  // the most entries that a traversal pushes
};

// The end of an array whose start is already on the GPU.
template <class T>
struct Tail {
    uint first = 0;
    std::vector<T> items;

    uint end() const { return first + static_cast<uint>(items.size()); }
};

// Refuses a box so far out that areas would overflow.
void require_in_reach(const Box& box);

// Gives the reference to a leaf that holds these items.
using MakeLeaf = std::function<uint(std::span<const BvhItem>)>;

// Builds a tree by the surface area heuristic, on the CPU's threads, and appends its nodes. The result does not depend
// on the number of threads.
Tree build_tree(std::vector<BvhItem> items, uint max_leaf, const MakeLeaf& make_leaf, Tail<BvhNode>& nodes);

}  // namespace lambent::scene
