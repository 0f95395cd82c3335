#pragma once

#include "core/options.hpp"
#include "gpu/graph.hpp"

namespace lambent::render {

// That an output image of a float format holds.
inline float largest_value(VkFormat format) {
    return format == VK_FORMAT_R16G16B16A16_SFLOAT ? 65504.0f : std::numeric_limits<float>::max();
}

// Writes a linear picture to the host's image, exposed and tone-mapped if its format asks for that.
class Display {
public:
    explicit Display(Options& options);

    void release() { exposure_.reset(); }

    // Returns the buffer that holds the Exposure. The eye adapts for `delta_s`, which may be infinite.
    const gpu::Buffer& meter(gpu::Graph& graph, const gpu::Image& picture, float delta_s);
    // After `meter`. The constant AOV, if given, says what the picture holds.
    void present(gpu::Graph& graph, const gpu::Image& picture, const lmb_image& output,
                 const gpu::Bundle& constants = {});

private:
    Option<bool> auto_exposure_;
    Option<float> compensation_;
    Option<float> adaptation_s_;
    gpu::Buffer exposure_;
};

}  // namespace lambent::render
