#pragma once

#include "gi/probe_debug/probe_gather.hpp"
#include "gi/screen_probes/params.h"

namespace lambent::gi {

struct ScreenProbeOptions {
    using enum Preset;

    Options& all;

    Option<uint> rays = all.add<uint>({.name = "screen.rays",
                                       .initial = 1u << 17,
                                       .range = {1u << 10, 1u << 20},
                                       .presets = {{low, 1u << 16}, {high, 1u << 20}},
                                       .help = "Probe rays in a frame. Each 32 of them make one tile of the picture."});
    Option<float> noise =
        all.add<float>({.name = "screen.noise",
                        .initial = 0.02f,
                        .range = {0.001f, 1.0f},
                        .help = "Probes are blurred until a pixel's noise is this share of its light."});
    Option<bool> adaptive_placement = all.add<bool>(
        {.name = "screen.adaptive_placement", .initial = true, .help = "Add probes on what the tiles' corners miss."});
    Option<bool> guiding = all.add<bool>(
        {.name = "screen.guiding", .initial = true, .help = "Send more rays where earlier ones found bright light."});
    Option<bool> contact = all.add<bool>({.name = "screen.contact",
                                          .initial = true,
                                          .help = "Restore shadows finer than a tile, from the depth buffer."});
};

// Probes on pixels, placed afresh in each frame, with a history for each pixel. See README.md.
class ScreenProbes : public ProbeGather {
public:
    ScreenProbes(Options& options, const ProbeDebugOptions& debug, SurfaceCache& cache);

    void record(const render::FrameContext& context, const gpu::Image& target) override;

private:
    struct Resources {
        gpu::Bundle storage;
        gpu::Buffer placed;
        gpu::History guides;
        gpu::History history;
    };

    gpu::Pass pass(const render::FrameContext& context, std::string_view kernel) const override;
    uint slots() const override { return TILE_PROBES * params_.tiles.x * params_.tiles.y; }
    void release() override { gpu_ = {}; }
    ScreenParams make_params(const render::FrameContext& context) const;
    void allocate(const render::FrameContext& context);

    ScreenProbeOptions options_;
    ScreenParams params_{};  // this frame's
    uint microseconds_ = 0;
    Resources gpu_;
};

}  // namespace lambent::gi
