#include "scene/bvh_builder.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "core/error.hpp"
#include "core/parallel.hpp"
#include "scene/reinsertion.hpp"

namespace lambent::scene {
namespace {

constexpr size_t width = 4;
constexpr int max_bins = 32;
constexpr float node_cost = 0.9f;  // of a four-wide node's test, in triangle tests
// Below this depth items are halved by count, which bounds the traversal stack whatever the geometry.
constexpr int max_heuristic_depth = 40;

// Reorders the items about the cheapest of the binned planes (Wald 2007) and returns how many lie before it.
size_t split_by_area(std::span<BvhItem> items, const Box& centers) {
    const int bin_count = std::min(max_bins, 2 + static_cast<int>(items.size()));
    const vec3 scale = static_cast<float>(bin_count) / glm::max(centers.size(), 1e-30f);
    const auto bin_of = [&](const BvhItem& item, int axis) {
        return std::min(static_cast<int>((item.box.center()[axis] - centers.lo[axis]) * scale[axis]), bin_count - 1);
    };
    float best_cost = std::numeric_limits<float>::infinity();
    int best_axis = 0;
    int best_bin = 0;
    for (int axis = 0; axis < 3; ++axis) {
        std::array<Box, max_bins> boxes;
        std::array<float, max_bins> counts{};
        for (const BvhItem& item : items) {
            const int bin = bin_of(item, axis);
            boxes[bin].grow(item.box);
            ++counts[bin];
        }
        std::array<float, max_bins> right_cost{};
        Box side;
        float count = 0.0f;
        for (int bin = bin_count - 1; bin > 0; --bin) {
            side.grow(boxes[bin]);
            count += counts[bin];
            right_cost[bin] = count > 0.0f ? side.half_area() * count : std::numeric_limits<float>::infinity();
        }
        side = {};
        count = 0.0f;
        for (int bin = 1; bin < bin_count; ++bin) {
            side.grow(boxes[bin - 1]);
            count += counts[bin - 1];
            const float cost = side.half_area() * count + right_cost[bin];
            if (cost < best_cost) std::tie(best_cost, best_axis, best_bin) = std::tuple(cost, axis, bin);
        }
    }
    const auto right =
        std::partition(items.begin(), items.end(), [&](const BvhItem& i) { return bin_of(i, best_axis) < best_bin; });
    return right - items.begin();
}

size_t split(std::span<BvhItem> items, int depth) {
    if (items.size() == 2) return 1;
    Box centers;
    for (const BvhItem& item : items) centers.grow(item.box.center());
    const size_t left = depth < max_heuristic_depth ? split_by_area(items, centers) : 0;
    if (left > 0) return left;
    const int axis = largest_axis(centers.size());
    std::ranges::nth_element(items, items.begin() + std::ssize(items) / 2, {},
                             [&](const BvhItem& item) { return item.box.center()[axis]; });
    return items.size() / 2;
}

// Builds a binary tree down to single items, then picks the cheapest wide tree within it by dynamic programming
// (Ylitie, Karras and Laine 2017, section 3.2).
class Builder {
public:
    Builder(std::vector<BvhItem> items, uint max_leaf)
        : items_(std::move(items)), max_leaf_(max_leaf), binary_(2 * items_.size() - 1), plans_(binary_.size()) {
        build(0, items_, 0);
        reinsert_subtrees(binary_);
        plan(0);
    }

    Tree emit(uint index, const MakeLeaf& make_leaf, Tail<BvhNode>& nodes) const {
        const BinaryNode& node = binary_[index];
        if (node.height == 0 || leaf_cost(index) <= plans_[index].cost[0]) {
            std::array<BvhItem, BVH_MAX_LEAF> leaf;
            return {make_leaf({leaf.data(), collect_items(index, leaf.data())}), node.box};
        }
        std::vector<uint> children;
        collect_below(index, width, children);

        // A search for any hit takes them in this order: first those that one item nearly fills.
        std::ranges::stable_sort(children, std::greater(), [&](uint child) {
            return plans_[child].largest_area / std::max(binary_[child].box.half_area(), 1e-30f);
        });

        Tree tree{nodes.end(), node.box};
        nodes.items.push_back(childless_node(node.box.lo, node.box.hi));
        for (size_t i = 0; i < children.size(); ++i) {
            const Tree child = emit(children[i], make_leaf, nodes);
            BvhNode& wide = nodes.items[tree.root - nodes.first];
            wide = with_child(wide, static_cast<int>(i), child.bounds.lo, child.bounds.hi, child.root);
            tree.stack_need = std::max(tree.stack_need, child.stack_need + static_cast<uint>(children.size()) - 1);
        }
        return tree;
    }

private:
    struct Plan {
        uint count = 1;             // of items
        float largest_area = 0.0f;  // of their boxes
        // cost[k]: the least cost of this subtree as at most k + 1 children of a wide node.
        std::array<float, width - 1> cost{};
    };

    float leaf_cost(uint index) const {
        const uint count = plans_[index].count;
        return count <= max_leaf_ ? binary_[index].box.half_area() * static_cast<float>(count)
                                  : std::numeric_limits<float>::infinity();
    }

    // The cheapest way to share `slots` children between a node's two subtrees: its cost, and the left one's share.
    std::pair<float, size_t> share(uint index, size_t slots) const {
        const auto [first, second] = binary_[index].children;
        std::pair best(std::numeric_limits<float>::infinity(), size_t{1});
        for (size_t left = 1; left < slots; ++left) {
            best =
                std::min(best, std::pair(plans_[first].cost[left - 1] + plans_[second].cost[slots - left - 1], left));
        }
        return best;
    }

    // Returns the end of what it wrote.
    BvhItem* collect_items(uint index, BvhItem* out) const {
        const auto [first, second] = binary_[index].children;
        if (binary_[index].height > 0) return collect_items(second, collect_items(first, out));
        *out = items_[first];
        return out + 1;
    }

    void collect_below(uint index, size_t slots, std::vector<uint>& children) const {
        const auto [first, second] = binary_[index].children;
        const size_t left = share(index, slots).second;
        for (const auto& [child, room] : {std::pair(first, left), std::pair(second, slots - left)}) {
            if (room > 1 && binary_[child].height > 0 && share(child, room).first <= plans_[child].cost[0]) {
                collect_below(child, room, children);
            } else {
                children.push_back(child);
            }
        }
    }

    // The subtree over n items owns 2n - 1 consecutive nodes, so threads need no allocator.
    void build(uint index, std::span<BvhItem> items, int depth) {
        BinaryNode& node = binary_[index];
        if (items.size() == 1) {
            node.box = items[0].box;
            node.children[0] = static_cast<uint>(items.data() - items_.data());
            return;
        }
        const size_t left = split(items, depth);
        node.children = {index + 1, index + 2 * static_cast<uint>(left)};
        const auto build_child = [&](size_t side) {
            build(node.children[side], side ? items.subspan(left) : items.first(left), depth + 1);
        };
        if (std::min(left, items.size() - left) > std::max<size_t>(items_.size() / 64, 4096)) {
            parallel_for(2, build_child);
        } else {
            build_child(0);
            build_child(1);
        }
        for (const uint child : node.children) {
            binary_[child].parent = index;
            node.box.grow(binary_[child].box);
            node.height = std::max(node.height, binary_[child].height + 1);
        }
    }

    void plan(uint index) {
        const BinaryNode& node = binary_[index];
        Plan& own = plans_[index];
        if (node.height == 0) {
            own.largest_area = node.box.half_area();
            own.cost.fill(leaf_cost(index));
            return;
        }
        for (const uint child : node.children) plan(child);
        const Plan& left = plans_[node.children[0]];
        const Plan& right = plans_[node.children[1]];
        own.count = left.count + right.count;
        own.largest_area = std::max(left.largest_area, right.largest_area);
        own.cost[0] = std::min(leaf_cost(index), node.box.half_area() * node_cost + share(index, width).first);
        for (size_t k = 1; k < own.cost.size(); ++k) own.cost[k] = std::min(own.cost[0], share(index, k + 1).first);
    }

    std::vector<BvhItem> items_;
    uint max_leaf_;
    std::vector<BinaryNode> binary_;
    std::vector<Plan> plans_;
};

}  // namespace

void require_in_reach(const Box& box) {
    require(box.empty() || max_component(glm::max(glm::abs(box.lo), glm::abs(box.hi))) < BVH_REACH,
            "some geometry is more than 1e12 m from the camera");
}

Tree build_tree(std::vector<BvhItem> items, uint max_leaf, const MakeLeaf& make_leaf, Tail<BvhNode>& nodes) {
    if (items.empty()) return {};
    return Builder(std::move(items), max_leaf).emit(0, make_leaf, nodes);
}

}  // namespace lambent::scene
