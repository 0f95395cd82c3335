#pragma once

#include <string_view>
#include <vector>

#include "gpu/graph.hpp"
#include "render/overlay/params.h"

namespace lambent::render {

// Lines, spheres and text over the picture. A frame in which nothing asks for it costs nothing.
class Overlay {
public:
    // Starts a frame, with these lines of text in a corner that is clear of the inspected pixel.
    void begin(uvec2 size, std::string_view panel);
    // What overlay.glsl and canvas.glsl declare.
    gpu::Bundle bundle(gpu::Graph& graph);
    // Rasterises the items. It needs only the G-buffer, so it can overlap other work.
    void draw(gpu::Graph& graph, const gpu::Bundle& inputs);
    void paint(gpu::Graph& graph, const gpu::Bundle& inputs, const gpu::Image& output) const;

private:
    uvec2 size_{0};
    std::vector<OverlayItem> panel_;
    bool used_ = false;  // in this frame
    gpu::Buffer items_;
    gpu::Buffer canvas_;
    gpu::Buffer font_;
};

}  // namespace lambent::render
