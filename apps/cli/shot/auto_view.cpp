#include "cli/shot/auto_view.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <limits>

#include "cli/shot/subject.hpp"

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
std::optional<LookAt> view_from_within(std::span<const Sight> sights, const glm::dvec3& middle,
                                       const io::Bounds& bounds) {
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

// Walls all round and sky overhead, as in a floor plan.
bool is_roofless(std::span<const Sight> sights) {
    const auto count_met = [&](auto is_wanted) {
        return std::ranges::count_if(sights, [&](const Sight& sight) {
            return is_wanted(sight.direction.y) && std::isfinite(sight.distance_m);
        });
    };
    return count_met([](double y) { return y == 0.0; }) >= 6 && count_met([](double y) { return y > 0.99; }) == 0;
}

// A lone two-sided part is an object, whichever way it is wound.
bool may_be_a_room(std::span<const io::PlacedModel> models, std::span<const Patch> subject) {
    const io::Model& model = models.front().model();
    return models.size() > 1 || model.instances.size() > 1 || model.meshes.front().parts.size() > 1 ||
           !subject.front().two_sided;
}

// From the subject towards the eye: the front right, and above.
glm::dvec3 choose_side(std::span<const Patch> subject, const io::Bounds& bounds) {
    const glm::dvec3 size = bounds.max - bounds.min;
    glm::dvec3 back = size.z > 1.5 * size.x ? glm::dvec3(1.0, 0.5, 0.6) : glm::dvec3(0.5, 0.5, 1.0);  // its longer side
    // A thin subject, such as a map or a board, is seen more nearly face on.
    for (int axis = 0; axis < 3; ++axis) {
        if (size[axis] < 0.3 * std::min(size[(axis + 1) % 3], size[(axis + 2) % 3])) back[axis] = axis == 1 ? 1.5 : 3.0;
    }
    // An open surface is hidden from behind.
    glm::dvec3 facing(0.0);
    double area_m2 = 0.0;
    for (const auto& [corners, share_m2, two_sided] : subject) {
        area_m2 += share_m2;
        if (!two_sided)
            facing += share_m2 * glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
    }
    if (glm::length(facing) > 0.5 * area_m2 && glm::dot(facing, back) < 0.0)
        back = glm::reflect(back, glm::normalize(facing));
    return glm::normalize(back);
}

// The nearest eye whose view holds the subject. Each side of the view is a plane, pushed in until it touches; two
// opposite planes then meet where the eye must be, or behind.
LookAt view_from_outside(std::span<const Patch> subject, const io::Bounds& bounds, const glm::dvec3& back,
                         double aspect) {
    constexpr double fov_y_degrees = 35.0;
    constexpr double fill = 0.88;  // of the picture's width or height
    const glm::dquat world_from_camera = glm::quatLookAt(-back, glm::dvec3(0, 1, 0));
    const glm::dmat3 camera_from_world = glm::mat3_cast(glm::conjugate(world_from_camera));
    const glm::dvec2 slopes = glm::dvec2(aspect, 1.0) * (fill * std::tan(glm::radians(fov_y_degrees) / 2.0));
    const glm::dvec3 centre = (bounds.min + bounds.max) / 2.0;

    glm::dvec2 high(-std::numeric_limits<double>::infinity());
    glm::dvec2 low = -high;
    for (const Patch& patch : subject) {
        for (const glm::dvec3& corner : patch.corners) {
            const glm::dvec3 point = camera_from_world * (corner - centre);
            high = glm::max(high, glm::dvec2(point) + slopes * point.z);
            low = glm::min(low, glm::dvec2(point) - slopes * point.z);
        }
    }
    const glm::dvec2 distances_m = (high - low) / (2.0 * slopes);
    // Close to the end of something long, perspective would distort it.
    const double distance_m = std::max({distances_m.x, distances_m.y, 0.75 * glm::distance(bounds.min, bounds.max)});
    const glm::dvec3 target = centre + world_from_camera * glm::dvec3((high + low) / 2.0, 0.0);
    return {.eye = target + distance_m * back, .target = target, .fov_y_degrees = fov_y_degrees};
}

}  // namespace

LookAt choose_view(std::span<const io::PlacedModel> models, double aspect) {
    const std::vector<Patch> subject = find_subject(models);
    if (subject.empty()) return {};
    const io::Bounds bounds = bounds_of(subject);
    const glm::dvec3 middle = glm::mix(bounds.min, bounds.max, glm::dvec3(0.5, 0.35, 0.5));
    const std::vector<Sight> sights = look_round(models, middle);
    const std::optional<LookAt> within = view_from_within(sights, middle, bounds);
    if (within && may_be_a_room(models, subject)) return *within;
    const glm::dvec3 back =
        is_roofless(sights) ? glm::normalize(glm::dvec3(0.3, 2.0, 1.0)) : choose_side(subject, bounds);
    return view_from_outside(subject, bounds, back, aspect);
}

}  // namespace lambent::cli
