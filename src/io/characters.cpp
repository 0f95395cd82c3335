#include "io/characters.hpp"

#include <algorithm>
#include <glm/vector_relational.hpp>
#include <numeric>

namespace lambent::io {
namespace {

bool is_figure(const Model& model, const Instance& instance) {
    bool figure = !instance.joints.empty();
    for (const MeshPart& part : model.meshes[instance.mesh].parts) {
        if (!part.material) continue;
        const std::optional<lmb_toon_desc>& toon = model.materials[*part.material].toon;
        if (toon && toon->scenery) return false;
        figure = figure || (toon && toon->enabled);
    }
    return figure;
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

}  // namespace

std::vector<std::vector<uint32_t>> find_characters(const Model& model, const Pose& pose) {
    std::vector<uint32_t> left(model.instances.size());
    std::iota(left.begin(), left.end(), 0u);
    if (model.avatar) return {left};

    std::erase_if(left, [&](uint32_t i) { return !is_figure(model, model.instances[i]); });
    std::vector<Bounds> boxes(model.instances.size());
    for (const uint32_t i : left) boxes[i] = posed_box(model, model.instances[i], pose);
    std::vector<std::vector<uint32_t>> characters;
    while (!left.empty()) {
        std::vector<uint32_t>& members = characters.emplace_back(1, left.back());
        left.pop_back();
        for (size_t reached = 0; reached < members.size(); ++reached) {
            const Bounds& box = boxes[members[reached]];
            const auto joining =
                std::partition(left.begin(), left.end(), [&](uint32_t i) { return !touch(box, boxes[i]); });
            members.insert(members.end(), joining, left.end());
            left.erase(joining, left.end());
        }
    }
    return characters;
}

}  // namespace lambent::io
