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

    explicit Film(Options& options);

    void restart() { frames_ = 0; }
    // Something in the picture has moved or changed.
    void disturb();
    void release();

    bool transparent() const { return *transparent_; }
    // If `cut`, takes the sky out of `color`, and returns the image of this frame's coverage, which may be drawn over
    // until `accumulate`. Otherwise returns null.
    const gpu::Image& cut_out_sky(const FrameContext& context, const gpu::Image& color, bool cut);
    void accumulate(const FrameContext& context, const gpu::Image& color, Average average);
    // Returns the buffer that holds the Exposure. The eye adapts for `delta_s`, which may be infinite.
    const gpu::Buffer& meter(const FrameContext& context, float delta_s);
    gpu::Image present(gpu::Graph& graph, const lmb_image& output, uint aov, float pre_exposure) {
        return display_.present(graph, pictures_.current, output, aov, mattes_.current, pre_exposure);
    }
    const gpu::Buffer& exposure(gpu::Graph& graph) { return display_.exposure(graph); }

private:
    Display display_;
    Option<bool> transparent_;
    gpu::History pictures_;
    gpu::Image matte_;  // only with a transparent background, like the next
    gpu::History mattes_;
    uint32_t frames_ = 0;  // that the picture stands for
    uint32_t wary_frames_ = 0;
};

}  // namespace lambent::render
