#pragma once

#include <optional>
#include <span>
#include <vector>

#include "render/toon/params.h"
#include "scene/scene.hpp"

namespace lambent::render {

// The scene's toon materials and characters, laid out for the kernels.
struct ToonTables {
    // A face turns with one joint of its instance, or with the instance itself.
    struct Head {
        uint instance;
        uint joint;  // or NONE
    };

    ToonTables() = default;
    // `looks` is parallel to the scene's materials. `outline_scale` multiplies the width of every outline.
    ToonTables(const scene::Scene& scene, std::span<const std::optional<lmb_toon_desc>> looks, float outline_scale);

    // The two things that change as the scene plays.
    std::vector<ToonMaterial> materials_at(double time_s) const;
    std::vector<mat3> head_turns(const scene::Scene& scene) const;

    uint character_count() const { return static_cast<uint>(anchors.size() / ANCHORS); }

    std::vector<ToonMaterial> materials;  // with each `scroll` as it is after one second
    std::vector<Material> lambertians;    // the scene's materials, with the toon ones as other rays should see them
    std::vector<ToonInstance> instances;
    std::vector<SceneTriangle> anchors;
    std::vector<HullSpan> hull_spans;
    std::vector<Head> heads;
    uint hull_count = 0;
    uint flags = 0;  // those that any placed material has
    bool has_scenery = false;
};

}  // namespace lambent::render
