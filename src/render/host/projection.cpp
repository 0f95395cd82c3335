#include "render/host/projection.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/type_ptr.hpp>

#include "core/error.hpp"

namespace lambent::render {
namespace {

using glm::dmat3, glm::dmat4, glm::dvec2, glm::dvec3, glm::dvec4;

// The rows of clip_from_world, with Y up the picture and Z from 0 to 1. Each is a plane in the world.
struct ClipPlanes {
    dvec4 x, y, z, w;
};

dmat4 checked_matrix(const double (&values)[16], const char* name) {
    require(std::ranges::all_of(values, [](double x) { return std::isfinite(x); }), "{} is not finite", name);
    const dmat4 matrix = glm::make_mat4(values);
    require(std::isnormal(glm::determinant(matrix)), "{} is singular", name);
    return matrix;
}

ClipPlanes clip_planes(const dmat4& clip_from_world, uint32_t conventions) {
    const dmat4 rows = glm::transpose(clip_from_world);
    return {rows[0], conventions & LMB_CLIP_Y_UP ? rows[1] : -rows[1],
            conventions & LMB_CLIP_Z_SIGNED ? 0.5 * (rows[2] + rows[3]) : rows[2], rows[3]};
}

dvec3 meeting_point(const dvec4& a, const dvec4& b, const dvec4& c) {
    return -dvec3(a.w, b.w, c.w) * glm::inverse(dmat3(a, b, c));
}

// As in DepthDecoding.
vec2 depth_step(VkFormat format) {
    switch (format) {
        case VK_FORMAT_D16_UNORM:
        case VK_FORMAT_D16_UNORM_S8_UINT:
        case VK_FORMAT_R16_UNORM:
            return {0x1p-16f, 0.0f};
        case VK_FORMAT_X8_D24_UNORM_PACK32:
        case VK_FORMAT_D24_UNORM_S8_UINT:
            return {0x1p-24f, 0x1p-23f};
        case VK_FORMAT_R16_SFLOAT:
        case VK_FORMAT_R16G16_SFLOAT:
        case VK_FORMAT_R16G16B16A16_SFLOAT:
            return {0.0f, 0x1p-10f};
        default:
            return {0.0f, 0x1p-23f};
    }
}

}  // namespace

HostProjection::HostProjection(const lmb_gbuffer_frame& frame, uvec2 viewport) {
    const dmat4 view_from_world = checked_matrix(frame.view_from_world, "view_from_world");
    require(glm::transpose(view_from_world)[3] == dvec4(0, 0, 0, view_from_world[3][3]),
            "view_from_world is not affine; matrices are column-major");
    const dmat4 world_from_view = glm::inverse(view_from_world);
    const dvec3 eye = dvec3(world_from_view[3]) / world_from_view[3][3];
    // About the eye, so that a far place costs no digits.
    const dmat4 turn(dmat3(view_from_world) / view_from_world[3][3]);
    const ClipPlanes clip =
        clip_planes(checked_matrix(frame.clip_from_view, "clip_from_view") * turn, frame.conventions);

    // A perspective camera is where its frustum's sides meet; an orthographic one, at the middle of its near plane.
    const bool orthographic = dvec3(clip.w) == dvec3(0.0);
    const dvec3 apex = orthographic ? dvec3(0.0) : meeting_point(clip.x, clip.y, clip.w);
    const bool reversed =
        orthographic ? (frame.conventions & LMB_DEPTH_REVERSED) != 0 : glm::dot(clip.z, dvec4(apex, 1.0)) > 0.0;
    const double far_z = reversed ? 0.0 : 1.0, near_z = 1.0 - far_z;
    const dvec3 position = orthographic ? meeting_point(clip.x, clip.y, clip.z - near_z * clip.w) : apex;
    dvec3 forward = glm::normalize(orthographic ? glm::cross(dvec3(clip.x), dvec3(clip.y)) : dvec3(clip.w));
    if (orthographic && (glm::dot(forward, dvec3(clip.z)) < 0.0) != reversed) forward = -forward;

    const auto across = [&](const dvec3& row) { return glm::normalize(row - forward * glm::dot(row, forward)); };
    const dmat3 axes(across(clip.x), across(clip.y), forward);
    require(std::abs(glm::dot(axes[0], axes[1])) < 1e-3 && std::abs(glm::determinant(axes)) > 0.5,
            "the view and the projection shear the picture; matrices are column-major");
    position_ = eye + position;

    // At (x, y, depth) along these axes, clip.w is `w` times the depth, or just `w` if orthographic.
    const double w = orthographic ? clip.w.w : glm::length(dvec3(clip.w));
    const dvec3 x = dvec3(clip.x) * axes / w, y = dvec3(clip.y) * axes / w;
    // Measuring Z from the far plane keeps the digits of a depth that is not reversed.
    const dvec4 from_far = (clip.z - far_z * clip.w) / w;
    const dvec3 z = dvec3(from_far) * axes;
    const double z_at_camera = glm::dot(from_far, dvec4(position, 1.0));
    if (frame.conventions & LMB_DEPTH_LINEAR) {
        depth_ = {.above = dvec4(0, 0, 1, -glm::dot(position, forward)),
                  .below = vec4(0, 0, 0, 1),
                  .nearwards = -1.0f,
                  .linear = 1};
    } else {
        depth_ = {.above = orthographic ? dvec4(-z.x, -z.y, 1, -z_at_camera) : dvec4(0, 0, 0, z_at_camera),
                  .below = orthographic ? dvec4(0, 0, 0, z.z) : dvec4(-z.x, -z.y, 1, -z.z),
                  .far_value = static_cast<float>(far_z),
                  .nearwards = static_cast<float>(near_z - far_z)};
    }
    depth_.step = depth_step(frame.depth.format);

    const dvec2 half_extent(1.0 / x.x, 1.0 / y.y);
    const dvec2 widening = dvec2(frame.depth.extent.width, frame.depth.extent.height) / dvec2(viewport);
    view_ = {
        .world_from_camera = mat3(dmat3(axes[0], axes[1], -forward)),
        .half_extent = half_extent * widening,
        .center = half_extent * (dvec2(-x.z, -y.z) + (widening - 1.0) * dvec2(1, -1)),
        .orthographic = orthographic,
        .near_clip = orthographic ? 0.0f : static_cast<float>(std::max(z_at_camera / (near_z - far_z - z.z), 0.0))};
    world_from_view_ = glm::transpose(dmat3(view_from_world));
}

View HostProjection::view(const glm::dvec3& origin) const {
    View placed = view_;
    placed.position = position_ - origin;
    return placed;
}

}  // namespace lambent::render
