#include "scene/reinsertion.hpp"

#include <algorithm>
#include <vector>

namespace lambent::scene {
namespace {

constexpr int rounds = 3;
constexpr size_t nodes_per_move = 64;  // in each round
// A search that overlapping boxes cannot prune is cut short, so that time stays in proportion to the tree.
constexpr int max_search_steps = 256;

Box joined(Box a, const Box& b) {
    a.grow(b);
    return a;
}

class Reinserter {
public:
    explicit Reinserter(std::span<BinaryNode> nodes) : nodes_(nodes), max_height_(nodes[0].height) {}

    void move(uint moved) {
        const uint joint = nodes_[moved].parent;
        if (joint == 0) return;
        const uint sibling = nodes_[joint].children[nodes_[joint].children[0] == moved];
        replace(joint, sibling);
        refit(nodes_[sibling].parent);

        const uint partner = best_partner(moved, sibling);
        replace(partner, joint);
        nodes_[joint].children = {partner, moved};
        nodes_[partner].parent = joint;
        fit(nodes_[joint]);
        refit(nodes_[joint].parent);
    }

private:
    struct Place {
        float growth;  // the area that the moved box adds to this node's ancestors
        uint node;
        uint depth;

        bool operator<(const Place& other) const { return growth > other.growth; }
    };

    void replace(uint old, uint fresh) {
        BinaryNode& parent = nodes_[nodes_[fresh].parent = nodes_[old].parent];
        parent.children[parent.children[1] == old] = fresh;
    }

    // Whether that changed it.
    bool fit(BinaryNode& node) const {
        const BinaryNode old = node;
        const auto [left, right] = node.children;
        node.box = joined(nodes_[left].box, nodes_[right].box);
        node.height = 1 + std::max(nodes_[left].height, nodes_[right].height);
        return node.height != old.height || node.box.lo != old.box.lo || node.box.hi != old.box.hi;
    }

    void refit(uint index) const {
        while (index != NONE && fit(nodes_[index])) index = nodes_[index].parent;
    }

    // Branch and bound, for a place that is better than beside `sibling`.
    uint best_partner(uint moved, uint sibling) {
        const Box box = nodes_[moved].box;
        const auto joined_area = [&](uint index) { return joined(nodes_[index].box, box).half_area(); };
        uint best = sibling;
        float best_cost = joined_area(sibling);
        for (uint above = nodes_[sibling].parent; above != 0; above = nodes_[above].parent) {
            best_cost += joined_area(above) - nodes_[above].box.half_area();
        }

        open_ = {{0.0f, nodes_[0].children[0], 1}, {0.0f, nodes_[0].children[1], 1}};
        for (int step = 0; step < max_search_steps && !open_.empty(); ++step) {
            std::pop_heap(open_.begin(), open_.end());
            const Place place = open_.back();
            open_.pop_back();
            if (place.growth + box.half_area() >= best_cost) break;
            const BinaryNode& node = nodes_[place.node];
            const float cost = place.growth + joined_area(place.node);
            if (cost < best_cost && place.depth + std::max(node.height, nodes_[moved].height) < max_height_) {
                best = place.node;
                best_cost = cost;
            }
            const float growth = cost - node.box.half_area();
            if (node.height == 0 || growth + box.half_area() >= best_cost) continue;
            for (const uint child : node.children) {
                open_.push_back({growth, child, place.depth + 1});
                std::push_heap(open_.begin(), open_.end());
            }
        }
        return best;
    }

    std::span<BinaryNode> nodes_;
    uint max_height_;
    std::vector<Place> open_;
};

}  // namespace

void reinsert_subtrees(std::span<BinaryNode> nodes) {
    Reinserter reinserter(nodes);
    std::vector<std::pair<float, uint>> largest;
    for (int round = 0; round < rounds; ++round) {
        largest.clear();
        for (uint i = 1; i < nodes.size(); ++i) largest.emplace_back(-nodes[nodes[i].parent].box.half_area(), i);
        const auto end =
            largest.begin() + static_cast<ptrdiff_t>(std::min(nodes.size() / nodes_per_move + 1024, largest.size()));
        std::nth_element(largest.begin(), end, largest.end());
        std::sort(largest.begin(), end);
        std::for_each(largest.begin(), end, [&](const auto& node) { reinserter.move(node.second); });
    }
}

}  // namespace lambent::scene
