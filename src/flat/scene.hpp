#pragma once

#include <lambent/lambent2d.h>

#include <array>
#include <span>
#include <vector>

#include "flat/params.h"
#include "gpu/graph.hpp"

namespace lambent::flat {

// What the host has set, checked, and the layers' copies on the GPU.
class Scene {
public:
    void reset(uvec2 size);
    void set_pixels(const lmb2d_pixels& pixels);
    void set_lamps(std::span<const lmb2d_lamp> lamps);
    void set_sky(const lmb2d_sky& sky);

    // Refuses a scene that has no size yet.
    uvec2 size() const;
    const std::vector<lmb2d_lamp>& lamps() const { return lamps_; }
    const FlatSky& sky() const { return sky_; }
    // Grows with every change.
    uint64_t revision() const { return revision_; }

    // The layer's image, brought up to date; null if it was never given.
    gpu::Image upload(gpu::Graph& graph, size_t layer);
    // Frees the images, so that the next uploads are whole.
    void release();

private:
    struct Layer {
        lmb2d_format format{};
        std::vector<std::byte> pixels;
        gpu::Image image;
        uvec2 dirty_low{NONE};  // the box around the pixels that the image lacks
        uvec2 dirty_high{0};
    };

    uvec2 size_{0};
    std::array<Layer, LMB2D_LAYER_COUNT> layers_;
    std::vector<lmb2d_lamp> lamps_;
    FlatSky sky_{.sun_width = 1.0f};
    uint64_t revision_ = 0;
};

}  // namespace lambent::flat
