// Summaries and drawings of the rays that explain a 2D pixel, for `explain` and the editor.
#pragma once

#include <span>

#include "io/scene2d.hpp"

namespace lambent::cli {

struct LevelShare {
    uint32_t level;
    glm::vec3 light;  // that this level's intervals add to the pixel
    float share;      // of all the rays' light, the sky's included
};

// For each level that the rays use.
std::vector<LevelShare> shares_by_level(std::span<const lmb2d_ray> rays);
glm::vec3 mean_radiance(std::span<const lmb2d_ray> rays);

struct Stroke2d {
    glm::vec2 start;
    glm::vec2 end;
    glm::vec4 color;  // sRGB, straight alpha
};

glm::vec3 level_color(uint32_t level);
// Some of the rays' intervals, each in its level's colour and cut off at a wall. Bright rays are bold.
std::vector<Stroke2d> strokes_of(std::span<const lmb2d_ray> rays, const io::Scene2d& scene);

}  // namespace lambent::cli
