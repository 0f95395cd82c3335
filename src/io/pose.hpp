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

// Writes the morph weights, materials and lights that are animated into the model.
void animate_properties(Model& model, double time_s);
// For each node, whether it or an ancestor is animated.
std::vector<bool> animated_nodes(const Model& model);

// An instance's place, split as the library takes it.
struct InstancePose {
    glm::dmat4 world_from_mesh;
    std::vector<glm::mat4> joints;
};
InstancePose posed(const Instance& instance, const Pose& pose);
// A part's vertices as the library will morph, skin and place them, for choosing views and for other tracers.
glm::dvec3 world_position(const MeshPart& part, size_t vertex, const Instance& instance, const InstancePose& pose);
std::vector<glm::dvec3> world_positions(const MeshPart& part, const Instance& instance, const InstancePose& pose);

// Holds every instance; it is not the tightest box where one is rotated.
Bounds bounds_of(const Model& model, const Pose& pose);

lmb_light_desc posed(const Light& light, const Pose& pose);
lmb_camera posed(const Camera& camera, const Pose& pose);

// Turns by `yaw_degrees` about +Y (counter-clockwise from above), then moves to `position`.
glm::dmat4 placement(const glm::dvec3& position, double yaw_degrees);

}  // namespace lambent::io
