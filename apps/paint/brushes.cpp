#include "paint/brushes.hpp"

#include <algorithm>
#include <glm/gtc/color_space.hpp>

namespace lambent::paint {
namespace {

template <class Covers>
void fill(Document& document, glm::ivec2 from, glm::ivec2 to, int border, const Cell& cell, const Covers& covers) {
    const glm::ivec2 low = glm::max(glm::min(from, to) - border, 0);
    const glm::ivec2 high = glm::min(glm::max(from, to) + border, document.scene().size - 1);
    for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
            if (covers(glm::dvec2(x, y))) document.set({x, y}, cell);
        }
    }
}

}  // namespace

Cell cell_of(const Paint& paint) {
    const auto bytes = [&](float alpha) {
        return glm::u8vec4(glm::round(255.0f * glm::vec4(paint.color, std::clamp(alpha, 1.0f / 255.0f, 1.0f))));
    };
    switch (paint.material) {
        case Material::light:
            return {.emission = {paint.intensity * glm::convertSRGBToLinear(paint.color), 1.0f},
                    .solid = {0, 0, 0, 255}};
        case Material::wall:
            return {.solid = bytes(1.0f)};
        case Material::fog:
            return {.fog = bytes(paint.intensity)};
        case Material::glass:
            return {.glass = bytes(paint.intensity)};
    }
    return {};
}

// Pixels that touch at a corner already block light, and a band one pixel wide holds such a chain.
void draw_line(Document& document, glm::ivec2 from, glm::ivec2 to, int width, const Cell& cell) {
    const glm::dvec2 start = glm::dvec2(from) - (width % 2 == 0 ? 0.5 : 0.0);  // an even width is centred on a corner
    const glm::dvec2 span = to - from;
    fill(document, from, to, width / 2 + 1, cell, [&](glm::dvec2 pixel) {
        const double along = std::clamp(glm::dot(pixel - start, span) / std::max(glm::dot(span, span), 1.0), 0.0, 1.0);
        return glm::distance(pixel, start + along * span) <= 0.5 * width;
    });
}

void draw_rectangle(Document& document, glm::ivec2 from, glm::ivec2 to, const Cell& cell) {
    fill(document, from, to, 0, cell, [](glm::dvec2) { return true; });
}

}  // namespace lambent::paint
