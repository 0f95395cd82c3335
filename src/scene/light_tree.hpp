#pragma once

#include <array>
#include <vector>

#include "scene/types.h"

namespace lambent::scene {

struct LightItem {
    std::array<vec3, 3> corners;  // all the same for a lamp
    float radius;
    float power;  // above 0; see LightNode
    vec3 facing;  // axis * focus
    uint id;      // what its leaf's `child` holds
};

// The root comes first, and siblings are neighbours.
std::vector<LightNode> build_light_tree(std::vector<LightItem> items, double total_power);

}  // namespace lambent::scene
