#pragma once

#include "render/display.hpp"
#include "render/technique.hpp"

namespace lambent::render {

// Turns frames into the host's picture: accumulation, exposure and tone mapping.
class Film {
public:
    enum class Average {
        recent,  // favours late frames, and follows motion
        all      // the plain mean; motion needs a restart
    };

    explicit Film(Options& options) : display_(options) {}

    void restart() { frames_ = 0; }
    // Something in the picture has moved or changed.
    void disturb();
    void release();

    void accumulate(const FrameContext& context, const gpu::Image& color, Average average);
    // Returns the buffer that holds the Exposure. The eye adapts for `delta_s`, which may be infinite.
    const gpu::Buffer& meter(const FrameContext& context, float delta_s);
    gpu::Image present(gpu::Graph& graph, const lmb_image& output, uint aov) {
        return display_.present(graph, pictures_.current, output, aov);
    }
    const gpu::Buffer& exposure(gpu::Graph& graph) { return display_.exposure(graph); }

private:
    Display display_;
    gpu::History pictures_;
    uint32_t frames_ = 0;  // that the picture stands for
    uint32_t wary_frames_ = 0;
};

}  // namespace lambent::render
