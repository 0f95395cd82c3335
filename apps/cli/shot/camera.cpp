#include "cli/shot/camera.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace lambent::cli {
namespace {

// A rotation split into a turn about +Y and what is left. Blending the whole at once would tip the horizon.
struct Placement {
    glm::dvec3 position;
    glm::dquat heading;
    glm::dquat tilt;
};

Placement placement_of(const lmb_camera& camera) {
    const glm::dmat4 matrix = glm::make_mat4(camera.world_from_camera);
    const glm::dquat rotation =
        glm::quatLookAt(-glm::normalize(glm::dvec3(matrix[2])), glm::normalize(glm::dvec3(matrix[1])));
    const glm::dquat heading = glm::normalize(glm::dquat(rotation.w, 0.0, rotation.y, 0.0));
    return {matrix[3], heading, glm::conjugate(heading) * rotation};
}

void place(lmb_camera& camera, const glm::dvec3& position, const glm::dquat& rotation) {
    glm::dmat4 matrix = glm::mat4_cast(glm::normalize(rotation));
    matrix[3] = glm::dvec4(position, 1.0);
    std::copy_n(glm::value_ptr(matrix), 16, camera.world_from_camera);
}

}  // namespace

lmb_camera make_camera(const LookAt& view) {
    const glm::dvec3 forward = view.target - view.eye;
    const double run = std::hypot(forward.x, forward.z);
    const double yaw = run > 0.0 ? std::atan2(-forward.x, -forward.z) : 0.0;
    const double pitch = std::atan2(forward.y, run);

    lmb_camera camera{.fov_y = static_cast<float>(glm::radians(view.fov_y_degrees))};
    place(camera, view.eye, glm::angleAxis(yaw, glm::dvec3(0, 1, 0)) * glm::angleAxis(pitch, glm::dvec3(1, 0, 0)));
    return camera;
}

lmb_camera glide(const lmb_camera& from, const lmb_camera& to, double fraction) {
    if (fraction <= 0.0) return from;
    if (fraction >= 1.0) return to;

    // In between, whatever either camera would show is shown. A far clip of 0 is none.
    const auto share = static_cast<float>(fraction);
    const bool both_clip = from.far_clip > 0.0f && to.far_clip > 0.0f;
    lmb_camera camera{.fov_y = std::lerp(from.fov_y, to.fov_y, share),
                      .half_height = std::lerp(from.half_height, to.half_height, share),
                      .near_clip = std::min(from.near_clip, to.near_clip),
                      .far_clip = both_clip ? std::max(from.far_clip, to.far_clip) : 0.0f};
    const Placement a = placement_of(from);
    const Placement b = placement_of(to);
    place(camera, a.position + (b.position - a.position) * fraction,
          glm::slerp(a.heading, b.heading, fraction) * glm::slerp(a.tilt, b.tilt, fraction));
    return camera;
}

glm::dvec3 turn(const glm::dvec3& from, const glm::dvec3& to, double fraction) {
    return glm::slerp(glm::dquat(1.0, 0.0, 0.0, 0.0), glm::dquat(from, to), fraction) * from;
}

}  // namespace lambent::cli
