#include "cli/shot/auto_view.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <limits>

namespace lambent::cli {
namespace {

// Looking round tests every triangle, as the library has no hierarchy until it has a device.
constexpr size_t max_triangles_to_look_round = 4'000'000;

// What is nearest along one direction.
struct Sight {
    glm::dvec3 direction;
    double distance_m = std::numeric_limits<double>::infinity();
    bool front = false;
};

// Towards the 26 neighbours of a cell in a grid, ordered so that the first and last are opposite, and so on inwards.
std::vector<Sight> sights_all_round() {
    std::vector<Sight> sights;
    for (int cell = 0; cell < 27; ++cell) {
        const glm::dvec3 offset = glm::ivec3(cell % 3, cell / 3 % 3, cell / 9) - 1;
        if (offset != glm::dvec3(0.0)) sights.push_back({.direction = glm::normalize(offset)});
    }
    return sights;
}

// The corners are relative to the eye. A ray meets the triangle if it lies within the three planes through the eye
// and an edge.
void look_at_triangle(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c, std::vector<Sight>& sights) {
    const glm::dmat3 edge_planes(glm::cross(b, c), glm::cross(c, a), glm::cross(a, b));
    const double volume = glm::dot(a, edge_planes[0]);  // negative if the front faces the eye
    if (volume == 0.0) return;
    const glm::dmat3 inward_planes = edge_planes / volume;
    for (Sight& sight : sights) {
        const glm::dvec3 weights = sight.direction * inward_planes;  // barycentrics over the distance
        if (std::min({weights.x, weights.y, weights.z}) < 0.0) continue;
        const double distance_m = 1.0 / (weights.x + weights.y + weights.z);
        if (distance_m < sight.distance_m) sight = {sight.direction, distance_m, volume < 0.0};
    }
}

// Sees nothing in a scene that is too large to search.
std::vector<Sight> look_round(std::span<const io::PlacedModel> models, const glm::dvec3& eye) {
    std::vector<Sight> sights = sights_all_round();
    size_t triangles = 0;
    for (const io::PlacedModel& placed : models) {
        for (const io::Instance& instance : placed.model().instances) {
            const io::InstancePose pose = io::posed(instance, placed.pose());
            const size_t second =
                glm::determinant(pose.world_from_mesh) < 0.0 ? 2 : 1;  // a mirror reverses the winding
            for (const io::MeshPart& part : placed.model().meshes[instance.mesh].parts) {
                triangles += part.indices.size() / 3;
                if (triangles > max_triangles_to_look_round) return sights_all_round();
                const std::vector<glm::dvec3> positions = io::world_positions(part, instance, pose);
                const auto corner = [&](size_t i) { return positions[part.indices[i]] - eye; };
                for (size_t i = 0; i < part.indices.size(); i += 3) {
                    look_at_triangle(corner(i), corner(i + second), corner(i + 3 - second), sights);
                }
            }
        }
    }
    return sights;
}

// From within a room one sees the fronts of surfaces nearly all round; from within a solid, their backs.
std::optional<LookAt> view_from_within(std::span<const io::PlacedModel> models, const io::Bounds& bounds) {
    const glm::dvec3 middle = glm::mix(bounds.min, bounds.max, glm::dvec3(0.5, 0.35, 0.5));
    const std::vector<Sight> sights = look_round(models, middle);
    const auto fronts = static_cast<size_t>(std::ranges::count(sights, true, &Sight::front));
    if (fronts * 5 < sights.size() * 4) return std::nullopt;

    // Stand near one end of the longest level line through the middle. A gap between parts is too short to be a room.
    std::optional<LookAt> view;
    double longest_m = 0.25 * glm::distance(bounds.min, bounds.max);
    for (size_t i = 0; i < sights.size() / 2; ++i) {
        const Sight& ahead = sights[i];
        const Sight& behind = sights[sights.size() - 1 - i];
        const double length_m = ahead.distance_m + behind.distance_m;
        if (ahead.direction.y != 0.0 || !ahead.front || !behind.front || length_m <= longest_m) continue;
        longest_m = length_m;
        view = {.eye = middle + 0.7 * behind.distance_m * behind.direction,
                .target = middle + ahead.distance_m * ahead.direction,
                .fov_y_degrees = 60.0};
    }
    return view;
}

LookAt view_from_outside(const io::Bounds& bounds, double aspect) {
    constexpr double fov_y_degrees = 35.0;
    constexpr double fill = 0.92;  // of the picture's width or height
    const glm::dvec3 back = glm::normalize(glm::dvec3(0.5, 0.5, 1.0));
    const glm::dquat camera_from_world = glm::conjugate(glm::quatLookAt(-back, glm::dvec3(0, 1, 0)));
    const double slope_y = fill * std::tan(glm::radians(fov_y_degrees) / 2.0);
    const glm::dvec3 centre = (bounds.min + bounds.max) / 2.0;

    double distance_m = 0.0;
    for (unsigned corner = 0; corner < 8; ++corner) {
        const glm::bvec3 high((corner & 1u) != 0, (corner & 2u) != 0, (corner & 4u) != 0);
        const glm::dvec3 point = camera_from_world * (glm::mix(bounds.min, bounds.max, high) - centre);
        distance_m = std::max(distance_m, point.z + std::max(std::abs(point.x) / aspect, std::abs(point.y)) / slope_y);
    }
    return {.eye = centre + distance_m * back, .target = centre, .fov_y_degrees = fov_y_degrees};
}

}  // namespace

LookAt choose_view(std::span<const io::PlacedModel> models, double aspect) {
    io::Bounds bounds;
    for (const io::PlacedModel& model : models) bounds.grow(model.bounds());
    if (bounds.empty() || bounds.min == bounds.max) return {};
    return view_from_within(models, bounds).value_or(view_from_outside(bounds, aspect));
}

}  // namespace lambent::cli
