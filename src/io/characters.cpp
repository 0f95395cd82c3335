#include "io/characters.hpp"

#include <algorithm>
#include <glm/vector_relational.hpp>
#include <numeric>
#include <span>

#include "io/error.hpp"

namespace lambent::io {
namespace {

// Whether any of the instance's toon materials has this flag.
bool has_toon_flag(const Model& model, const Instance& instance, uint32_t lmb_toon_desc::*flag) {
    return std::ranges::any_of(model.meshes[instance.mesh].parts, [&](const MeshPart& part) {
        if (!part.material) return false;
        const std::optional<lmb_toon_desc>& toon = model.materials[*part.material].toon;
        return toon && (*toon).*flag != 0;
    });
}

Bounds posed_box(const Model& model, const Instance& instance, const Pose& pose) {
    const InstancePose placed = posed(instance, pose);
    Bounds box;
    for (const MeshPart& part : model.meshes[instance.mesh].parts) {
        for (const glm::dvec3& position : world_positions(part, instance, placed)) box.grow({position, position});
    }
    return box;
}

bool touch(const Bounds& a, const Bounds& b) {
    return glm::all(glm::lessThanEqual(a.min, b.max)) && glm::all(glm::lessThanEqual(b.min, a.max));
}

// Figures are kept as a k-d tree: the middle one of a span is its root, and the halves are its subtrees.
struct Figure {
    uint32_t instance;
    Bounds box;      // empty once it is taken
    Bounds subtree;  // of the boxes that are left
};

Bounds build_figure_tree(std::span<Figure> tree) {
    if (tree.empty()) return {};
    Bounds corners;
    for (const Figure& figure : tree) corners.grow({figure.box.min, figure.box.min});
    const glm::dvec3 size = corners.max - corners.min;
    const int axis = size.x > std::max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
    const size_t middle = tree.size() / 2;
    std::ranges::nth_element(tree, tree.begin() + std::ssize(tree) / 2, {},
                             [&](const Figure& figure) { return figure.box.min[axis]; });
    Figure& root = tree[middle];
    root.subtree = root.box;
    root.subtree.grow(build_figure_tree(tree.first(middle)));
    root.subtree.grow(build_figure_tree(tree.subspan(middle + 1)));
    return root.subtree;
}

// Moves the figures that touch `box` to `taken`, and returns the bounds of the rest.
Bounds take_touching(std::span<Figure> tree, const Bounds& box, std::vector<Figure>& taken) {
    if (tree.empty()) return {};
    const size_t middle = tree.size() / 2;
    Figure& root = tree[middle];
    if (!touch(box, root.subtree)) return root.subtree;
    if (touch(box, root.box)) taken.push_back({root.instance, std::exchange(root.box, {})});
    root.subtree = root.box;
    root.subtree.grow(take_touching(tree.first(middle), box, taken));
    root.subtree.grow(take_touching(tree.subspan(middle + 1), box, taken));
    return root.subtree;
}

}  // namespace

std::vector<std::vector<uint32_t>> find_characters(const Model& model, const Pose& pose) {
    std::vector<uint32_t> all(model.instances.size());
    std::iota(all.begin(), all.end(), 0u);
    if (model.avatar) return {all};

    const auto is_toon = [&](uint32_t i) { return has_toon_flag(model, model.instances[i], &lmb_toon_desc::enabled); };
    std::vector<Figure> tree;
    for (const uint32_t i : all) {
        const Instance& instance = model.instances[i];
        if (has_toon_flag(model, instance, &lmb_toon_desc::scenery)) continue;
        if (is_toon(i) || !instance.joints.empty()) tree.push_back({i, posed_box(model, instance, pose)});
    }
    build_figure_tree(tree);

    std::vector<std::vector<uint32_t>> characters;
    size_t toon_count = 0;
    for (Figure& seed : tree) {
        if (seed.box.empty()) continue;
        std::vector<uint32_t>& members = characters.emplace_back();
        std::vector<Figure> reached{{seed.instance, std::exchange(seed.box, {})}};
        while (!reached.empty()) {
            const Figure figure = reached.back();
            reached.pop_back();
            members.push_back(figure.instance);
            take_touching(tree, figure.box, reached);
        }
        if (std::ranges::any_of(members, is_toon) && ++toon_count > LMB_MAX_TOON_CHARACTERS) {
            refuse("it has more than {} toon characters; mark the rest as scenery", LMB_MAX_TOON_CHARACTERS);
        }
    }
    return characters;
}

}  // namespace lambent::io
