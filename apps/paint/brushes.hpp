// What can be painted, and the shapes that it is painted in.
#pragma once

#include "paint/document.hpp"

namespace lambent::paint {

enum class Material { light, wall, fog, glass };

struct Paint {
    Material material = Material::light;
    glm::vec3 color{1.0f};   // sRGB, from 0 to 1
    float intensity = 1.0f;  // a light's radiance; from 0 to 1, the density of fog or glass
};

// Paint replaces whatever a pixel held.
Cell cell_of(const Paint& paint);

// A line with round ends. However thin, it has no gap for light.
void draw_line(Document& document, glm::ivec2 from, glm::ivec2 to, int width, const Cell& cell);
// Filled, with both corners included.
void draw_rectangle(Document& document, glm::ivec2 from, glm::ivec2 to, const Cell& cell);

}  // namespace lambent::paint
