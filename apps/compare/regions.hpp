// Which material each pixel shows, so that an error can be traced to one.
#pragma once

#include "host/renderer.hpp"
#include "io/placed_model.hpp"

namespace lambent::compare {

struct Regions {
    static constexpr size_t max_materials = 12;

    struct Material {
        std::string name;
        double share = 0;  // of the pixels
    };

    std::vector<Material> materials;  // those that cover the most pixels, the largest first
    std::vector<int8_t> pixels;       // row by row, an index of those; -1 for the sky or another material

    std::vector<bool> mask(size_t material) const;
};

// By a ray through each pixel's centre. If `culls`, rays pass the backs of single-sided materials, as the camera's do.
Regions find_regions(host::Renderer& renderer, std::span<const io::PlacedModel* const> models, const lmb_camera& camera,
                     VkExtent2D size, bool culls);

}  // namespace lambent::compare
