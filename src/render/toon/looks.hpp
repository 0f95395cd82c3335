#pragma once

#include <optional>
#include <vector>

#include "core/options.hpp"
#include "scene/scene.hpp"

namespace lambent::render {

// Decides which materials are toon, and how: the host's settings, then toon.apply, then the overrides by name.
class ToonLooks {
public:
    explicit ToonLooks(Options& options);

    // Parallel to the scene's materials; empty where one is not toon.
    std::vector<std::optional<lmb_toon_desc>> resolve(const scene::Scene& scene) const;
    // Throws if an override matches no material.
    void check(const scene::Scene& scene) const;

private:
    enum class Apply { authored, characters, all, none };

    std::vector<bool> converted(const scene::Scene& scene) const;

    const Options& options_;
    Option<Apply> apply_;
};

// Throws if `option` is an override that matches none of the scene's materials.
void require_overridden_material(const scene::Scene& scene, std::string_view option);

}  // namespace lambent::render
