#include "scene/presplit.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace lambent::scene {
namespace {

constexpr double extra_boxes_per_triangle = 0.08;
constexpr int grid_bits = 21;

using Corners = std::array<vec3, 3>;

Box box_of(const Corners& corners) {
    Box box;
    for (const vec3& corner : corners) box.grow(corner);
    return box;
}

// One of the planes that halve the scene's cube again and again.
struct Plane {
    int axis = 0;
    float position = 0.0f;
    float spacing = 0.0f;  // of the planes of its generation, over the cube's side; 0 for no plane
};

class Grid {
public:
    explicit Grid(const Box& scene) : origin_(scene.lo), step_(max_component(scene.size()) / (1 << grid_bits)) {}

    // The plane of the earliest generation that cuts the box.
    Plane main_plane(const Box& box) const {
        Plane best;
        for (int axis = 0; axis < 3; ++axis) {
            const auto lo = static_cast<uint>((box.lo[axis] - origin_[axis]) / step_);
            const auto hi = std::max(static_cast<uint>(std::ceil((box.hi[axis] - origin_[axis]) / step_)), lo + 1) - 1;
            const uint generation = std::bit_floor(lo ^ hi);
            const float position = origin_[axis] + step_ * static_cast<float>(hi & ~(generation - 1));
            const float spacing = static_cast<float>(generation) / (1 << grid_bits);
            if (spacing > best.spacing && position > box.lo[axis] && position < box.hi[axis])
                best = {axis, position, spacing};
        }
        return best;
    }

private:
    vec3 origin_;
    float step_;
};

// The parts of `box` on each side of the plane that the triangle reaches.
std::array<Box, 2> cut(const Corners& corners, const Box& box, const Plane& plane) {
    std::array<Box, 2> sides;
    for (size_t i = 0; i < 3; ++i) {
        const glm::dvec3 from = corners[i];
        const glm::dvec3 to = corners[(i + 1) % 3];
        const bool above = from[plane.axis] > plane.position;
        sides[above].grow(corners[i]);
        if (above == (to[plane.axis] > plane.position)) continue;
        const vec3 crossing = glm::mix(from, to, (plane.position - from[plane.axis]) / (to - from)[plane.axis]);
        const vec3 rounding = glm::abs(crossing) * 0x1p-22f;
        for (Box& side : sides) side.grow({crossing - rounding, crossing + rounding});
    }
    for (Box& side : sides) side = {glm::max(side.lo, box.lo), glm::min(side.hi, box.hi)};
    return sides;
}

void split(const Grid& grid, const Corners& corners, const BvhItem& item, uint cuts, std::vector<BvhItem>& items) {
    const Plane plane = cuts > 0 ? grid.main_plane(item.box) : Plane{};
    const std::array sides = plane.spacing > 0.0f ? cut(corners, item.box, plane) : std::array<Box, 2>{};
    if (sides[0].empty() || sides[1].empty()) {
        items.push_back(item);
        return;
    }
    const float left = max_component(sides[0].size());
    const float share = left / std::max(left + max_component(sides[1].size()), 1e-30f);
    const auto left_cuts = static_cast<uint>(std::lround(static_cast<float>(cuts - 1) * share));
    split(grid, corners, {sides[0], item.id}, left_cuts, items);
    split(grid, corners, {sides[1], item.id}, cuts - 1 - left_cuts, items);
}

}  // namespace

std::vector<BvhItem> split_triangles(std::span<const BvhTriangle> triangles) {
    const auto corners_of = [&](size_t i) { return Corners{triangles[i].a, triangles[i].b, triangles[i].c}; };
    Box scene;
    for (size_t i = 0; i < triangles.size(); ++i) scene.grow(box_of(corners_of(i)));
    require_in_reach(scene);
    const Grid grid(scene);

    std::vector<float> priorities(triangles.size());
    double total = 0.0;
    for (size_t i = 0; i < triangles.size(); ++i) {
        const Corners corners = corners_of(i);
        const Box box = box_of(corners);
        const float ideal =
            0.5f * glm::dot(glm::abs(glm::cross(corners[1] - corners[0], corners[2] - corners[0])), vec3(1.0f));
        priorities[i] = std::cbrt(grid.main_plane(box).spacing * std::max(box.half_area() - ideal, 0.0f));
        total += priorities[i];
    }
    // Counts are rounded down, so the factor that spends the budget is found by bisection.
    const double budget = extra_boxes_per_triangle * static_cast<double>(triangles.size());
    const auto cuts_of = [](float priority, double factor) { return static_cast<uint>(priority * factor); };
    double factor = total > 0.0 ? budget / total : 0.0;
    for (double step = 8.0 * factor; step > factor / 16.0; step /= 2.0) {
        double cuts = 0.0;
        for (const float priority : priorities) cuts += cuts_of(priority, factor + step);
        if (cuts <= budget) factor += step;
    }

    std::vector<BvhItem> items;
    for (uint i = 0; i < triangles.size(); ++i) {
        split(grid, corners_of(i), {box_of(corners_of(i)), i}, cuts_of(priorities[i], factor), items);
    }
    return items;
}

}  // namespace lambent::scene
