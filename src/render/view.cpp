#include "render/view.hpp"

#include <glm/gtc/type_ptr.hpp>
#include <tuple>
#include <utility>

namespace lambent::render {

glm::dvec3 position_of(const lmb_camera& camera) {
    return glm::make_mat4(camera.world_from_camera)[3];
}

View make_view(const lmb_camera& camera, uvec2 size, const glm::dvec3& origin) {
    const glm::dmat3 axes(glm::make_mat4(camera.world_from_camera));
    const glm::dvec3 back = glm::normalize(axes[2]);
    const glm::dvec3 right = glm::normalize(glm::cross(axes[1], back));
    const bool orthographic = camera.fov_y == 0.0f;
    const float half_height = orthographic ? camera.half_height : std::tan(0.5f * camera.fov_y);
    return {.position = position_of(camera) - origin,
            .world_from_camera = mat3(glm::dmat3(right, glm::cross(back, right), back)),
            .half_extent = half_height * vec2(size) / static_cast<float>(size.y),
            .center = vec2(0.0f),
            .orthographic = orthographic,
            .near_clip = camera.near_clip,
            .far_clip = camera.far_clip};
}

bool CutDetector::step(const View& before, const View& now) {
    const float step_m = glm::distance(before.position, now.position);
    const float zoom = now.half_extent.y / before.half_extent.y;
    const bool turned = glm::dot(before.world_from_camera[2], now.world_from_camera[2]) < std::cos(0.2f);
    const bool jumped =
        step_m > 3.0f * std::exchange(last_step_m_, step_m) || turned || !(std::abs(zoom - 1.0f) < 0.2f);
    return std::exchange(jumped_, jumped) || jumped;
}

bool operator==(const View& a, const View& b) {
    const auto fields = [](const View& v) {
        return std::tie(v.position, v.world_from_camera, v.half_extent.y, v.center, v.orthographic, v.near_clip,
                        v.far_clip);
    };
    return fields(a) == fields(b);
}

// The R2 sequence (Roberts 2018): steps of 1 / p and 1 / p^2, where p is the plastic number.
vec2 jitter(uint index) {
    return glm::fract(0.5 + static_cast<double>(index) * glm::dvec2(0.7548776662466927, 0.5698402909980532));
}

}  // namespace lambent::render
