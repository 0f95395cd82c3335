#pragma once

#include <span>
#include <vector>

#include "scene/bvh_builder.hpp"

namespace lambent::scene {

// Boxes that cover the triangles, with the triangle's index as their id. A triangle that is large, fills its box badly
// or crosses the scene's main dividing planes gets several, so that the builder can keep its nodes apart
// (Karras and Aila 2013, "Fast Parallel Construction of High-Quality Bounding Volume Hierarchies", section 4).
std::vector<BvhItem> split_triangles(std::span<const BvhTriangle> triangles);

}  // namespace lambent::scene
