// Where a model's nodes, lights and cameras are at a moment of its animation.
#pragma once

#include <glm/common.hpp>
#include <limits>
#include <vector>

#include "io/model.hpp"

namespace lambent::io {

// An axis-aligned box, empty at first.
struct Bounds {
    glm::dvec3 min{std::numeric_limits<double>::infinity()};
    glm::dvec3 max{-std::numeric_limits<double>::infinity()};

    bool empty() const { return min.x > max.x; }
    void grow(const Bounds& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }
};

// World from node, for each of the model's nodes.
using Pose = std::vector<glm::dmat4>;

// Each channel holds its first value before its first key, and its last after its last.
Pose pose_at(const Model& model, double time_s, const glm::dmat4& world_from_model = glm::dmat4(1.0));

// Holds every instance; it is not the tightest box where one is rotated.
Bounds bounds_of(const Model& model, const Pose& pose);

lmb_light_desc posed(const Light& light, const Pose& pose);
lmb_camera posed(const Camera& camera, const Pose& pose);

// Turns by `yaw_degrees` about +Y (counter-clockwise from above), then moves to `position`.
glm::dmat4 placement(const glm::dvec3& position, double yaw_degrees);

}  // namespace lambent::io
