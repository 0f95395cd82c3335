#pragma once

#include "core/options.hpp"
#include "gpu/graph.hpp"
#include "render/params.h"

namespace lambent::render {

// That an output image of a float format holds.
inline float largest_value(VkFormat format) {
    return format == VK_FORMAT_R16G16B16A16_SFLOAT ? 65504.0f : std::numeric_limits<float>::max();
}

// Writes a linear picture to the host's image, exposed and tone-mapped if its format asks for that.
class Display {
public:
    explicit Display(Options& options);

    void release() { exposure_ = no_toon_pixels_ = nullptr; }

    // Holds the Exposure.
    const gpu::Buffer& exposure(gpu::Graph& graph);
    // Returns that buffer. The eye adapts for `delta_s`, which may be infinite. `toon` is what
    // toon/bindings.glsl declares, if the picture has toon pixels.
    const gpu::Buffer& meter(gpu::Graph& graph, const gpu::Image& picture, float delta_s, const gpu::Bundle& toon = {});
    // After `meter`. `aov` says what the picture holds. Returns the output, for drawing over.
    // Without a `matte` it is opaque.
    gpu::Image present(gpu::Graph& graph, const gpu::Image& picture, const lmb_image& output, uint aov = AOV_COLOR,
                       const gpu::Image& matte = nullptr, float pre_exposure = 1.0f);

private:
    Option<bool> auto_exposure_;
    Option<float> compensation_;
    Option<float> adaptation_s_;
    Option<float> toon_weight_;
    Option<uint> curve_;
    gpu::Buffer exposure_;
    gpu::Image no_toon_pixels_;
};

}  // namespace lambent::render
