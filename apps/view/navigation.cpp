#include "view/navigation.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/type_ptr.hpp>

#include "cli/shot/camera.hpp"

namespace lambent::view {
namespace {

constexpr double max_pitch = glm::radians(89.0);
constexpr double min_distance_m = 1e-4;
constexpr double max_distance_m = 1e7;

// Columns: right, up and backwards.
glm::dmat3 axes_of(const LookAt& view) {
    return glm::make_mat4(cli::make_camera(view).world_from_camera);
}

// From the eye to the target, once turned.
glm::dvec3 turned_gaze(const LookAt& view, glm::dvec2 angles) {
    const glm::dmat3 axes = axes_of(view);
    const double yaw = std::atan2(axes[0].z, axes[0].x) + angles.x;
    const double pitch = std::clamp(std::atan2(-axes[2].y, axes[1].y) + angles.y, -max_pitch, max_pitch);
    return glm::distance(view.eye, view.target) *
           glm::dvec3(std::sin(yaw) * std::cos(pitch), std::sin(pitch), -std::cos(yaw) * std::cos(pitch));
}

LookAt shifted(const LookAt& view, const glm::dvec3& offset) {
    return {view.eye + offset, view.target + offset, view.fov_y_degrees};
}

}  // namespace

LookAt view_of(const lmb_camera& camera, double distance_m) {
    const glm::dmat4 world_from_camera = glm::make_mat4(camera.world_from_camera);
    LookAt view{.eye = world_from_camera[3]};
    view.target = view.eye - distance_m * glm::normalize(glm::dvec3(world_from_camera[2]));
    if (camera.fov_y > 0.0f) view.fov_y_degrees = glm::degrees(camera.fov_y);
    return view;
}

LookAt look(LookAt view, glm::dvec2 angles) {
    view.target = view.eye + turned_gaze(view, angles);
    return view;
}

LookAt orbit(LookAt view, glm::dvec2 angles) {
    view.eye = view.target - turned_gaze(view, angles);
    return view;
}

LookAt pan(const LookAt& view, glm::dvec2 drag) {
    const double height_m = 2.0 * glm::distance(view.eye, view.target) * std::tan(glm::radians(view.fov_y_degrees) / 2);
    return shifted(view, axes_of(view) * glm::dvec3(-drag.x, drag.y, 0.0) * height_m);
}

LookAt dolly(LookAt view, double factor) {
    const double distance_m = std::clamp(factor * glm::distance(view.eye, view.target), min_distance_m, max_distance_m);
    view.eye = view.target + distance_m * axes_of(view)[2];
    return view;
}

LookAt fly(const LookAt& view, const glm::dvec3& step_m) {
    return shifted(view, axes_of(view) * glm::dvec3(step_m.x, 0.0, -step_m.z) + glm::dvec3(0.0, step_m.y, 0.0));
}

}  // namespace lambent::view
