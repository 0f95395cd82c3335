#include "scene/light_tree.hpp"

#include <algorithm>
#include <span>
#include <tuple>

#include "core/box.hpp"

namespace lambent::scene {
namespace {

// What a set of lights sums to.
struct Cluster {
    Box box;
    double power = 0.0;
    glm::dvec3 facing{0.0};  // weighted by power

    void add(const LightItem& item) {
        for (const vec3& corner : item.corners) box.grow({corner - item.radius, corner + item.radius});
        power += item.power;
        facing += glm::dvec3(item.facing) * static_cast<double>(item.power);
    }
    void add(const Cluster& other) {
        box.grow(other.box);
        power += other.power;
        facing += other.facing;
    }
    // Large for lights that are bright, far apart and face different ways: one importance suits them badly.
    double cost() const {
        if (power == 0.0) return 0.0;
        return (2.0 * power - glm::length(facing)) * glm::dot(box.size(), box.size());
    }
};

// Lights are split along an axis of their position (0 to 2) or of their facing (3 to 5).
float coordinate(const LightItem& item, int axis) {
    return axis < 3 ? item.corners[0][axis] + item.corners[1][axis] + item.corners[2][axis] : item.facing[axis - 3];
}

// Reorders the items and returns how many go to the first child.
size_t split(std::span<LightItem> items) {
    constexpr size_t bin_count = 8;
    double best_cost = std::numeric_limits<double>::infinity();
    int best_axis = 0;
    size_t best_count = items.size() / 2;
    for (int axis = 0; axis < 6 && items.size() > 2; ++axis) {
        const auto key = [&](const LightItem& item) { return coordinate(item, axis); };
        const auto [first, last] = std::ranges::minmax_element(items, {}, key);
        const float lo = key(*first);
        const float range = key(*last) - lo;
        if (range <= 0.0f) continue;
        std::array<Cluster, bin_count> bins;
        std::array<size_t, bin_count> counts{};
        for (const LightItem& item : items) {
            const size_t bin = std::min(static_cast<size_t>((key(item) - lo) / range * bin_count), bin_count - 1);
            bins[bin].add(item);
            ++counts[bin];
        }
        std::array<Cluster, bin_count> from = bins;
        for (size_t bin = bin_count - 1; bin > 0; --bin) from[bin - 1].add(from[bin]);
        Cluster before;
        size_t count = 0;
        for (size_t bin = 1; bin < bin_count; ++bin) {
            before.add(bins[bin - 1]);
            count += counts[bin - 1];
            const double cost = before.cost() + from[bin].cost();
            if (cost < best_cost) std::tie(best_cost, best_axis, best_count) = std::tuple(cost, axis, count);
        }
    }
    // Each side gets an eighth at least, which keeps the depth logarithmic.
    best_count = std::clamp(best_count, items.size() / 8, items.size() - items.size() / 8);
    std::ranges::nth_element(items, items.begin() + static_cast<ptrdiff_t>(best_count), {},
                             [&](const LightItem& item) { return coordinate(item, best_axis); });
    return best_count;
}

LightNode bound(std::span<const LightItem> items, double total_power) {
    Cluster cluster;
    for (const LightItem& item : items) cluster.add(item);
    const double facing = glm::length(cluster.facing);
    LightNode node{.center = cluster.box.center(),
                   .axis = facing > 0.0 ? vec3(cluster.facing / facing) : vec3(0.0f, 0.0f, 1.0f),
                   .focus = static_cast<float>(std::min(facing / cluster.power, 1.0)),
                   .power = static_cast<float>(cluster.power / total_power),
                   .depth = -std::numeric_limits<float>::infinity()};
    for (const LightItem& item : items) {
        for (const vec3& corner : item.corners) {
            node.radius = std::max(node.radius, glm::distance(corner, node.center) + item.radius);
            node.depth = std::max(node.depth, glm::dot(node.center - corner, node.axis) + item.radius);
        }
    }
    return node;
}

void build(std::span<LightItem> items, uint index, uint parent, double total_power, std::vector<LightNode>& nodes) {
    const auto child = static_cast<uint>(nodes.size());
    nodes[index] = bound(items, total_power);
    nodes[index].parent = parent;
    nodes[index].child = items.size() == 1 ? items[0].id : child;
    if (items.size() == 1) return;
    nodes.resize(nodes.size() + 2);
    const size_t left = split(items);
    build(items.first(left), child, index, total_power, nodes);
    build(items.subspan(left), child + 1, index, total_power, nodes);
}

}  // namespace

std::vector<LightNode> build_light_tree(std::vector<LightItem> items, double total_power) {
    if (items.empty()) return {};
    std::vector<LightNode> nodes(1);
    build(items, 0, NONE, total_power, nodes);
    return nodes;
}

}  // namespace lambent::scene
