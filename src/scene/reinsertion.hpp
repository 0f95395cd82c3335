#pragma once

#include <array>
#include <span>

#include "core/box.hpp"
#include "gpu/shared.h"

namespace lambent::scene {

struct BinaryNode {
    Box box;
    uint parent = NONE;
    uint height = 0;                 // 0 for a leaf
    std::array<uint, 2> children{};  // a leaf has its item in the first
};

// Moves the largest subtrees to where they add least area, which undoes the greedy choices of a top-down build
// (Bittner, Hapala and Havran 2013, "Fast Insertion-Based Optimization of Bounding Volume Hierarchies"). Node 0 stays
// the root, and the tree gets no taller.
void reinsert_subtrees(std::span<BinaryNode> nodes);

}  // namespace lambent::scene
