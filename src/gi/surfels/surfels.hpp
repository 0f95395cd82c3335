#pragma once

#include "gi/gather/blocks.hpp"
#include "gi/gather/packets.hpp"
#include "gi/probe_debug/probe_gather.hpp"
#include "gi/surfels/params.h"

namespace lambent::gi {

struct SurfelOptions {
    using enum Preset;

    Options& all;

    Option<uint> rays = all.add<uint>({.name = "surfels.rays",
                                       .initial = 5u << 14,
                                       .range = {1u << 10, 1u << 19},
                                       .presets = {{low, 1u << 15}, {high, 1u << 19}},
                                       .help = "Surfel rays in a frame. With more, surfels are smaller."});
    Option<uint> pool = all.add<uint>({.name = "surfels.pool",
                                       .initial = 1u << 16,
                                       .range = {1u << 8, 1u << 18},
                                       .presets = {{low, 1u << 14}, {high, 1u << 18}},
                                       .help = "Room for surfels. If it is too little, they grow."});
    Option<uint> downsample = all.add<uint>(
        {.name = "surfels.downsample",
         .initial = 4,
         .range = {1, 4},
         .presets = {{high, 1}},
         .help = "Pixels along each side of a block that shares one lookup of the surfels; fewer in a small picture."});
    Option<float> smoothing = all.add<float>(
        {.name = "surfels.smoothing",
         .initial = 2.0f,
         .range = {0.0f, 10.0f},
         .help = "Neighbouring surfels share their light if it differs by less than this many standard errors."});
    Option<bool> guiding = all.add<bool>(
        {.name = "surfels.guiding", .initial = true, .help = "Send more rays where earlier ones found bright light."});
};

// Discs that stay on their triangles and keep the light that they gather. See README.md.
class Surfels : public ProbeGather {
public:
    Surfels(Options& options, const ProbeDebugOptions& debug, SurfaceCache& cache);

    void record(const render::FrameContext& context, const gpu::Image& target) override;

private:
    struct Resources {
        gpu::Bundle storage;
        gpu::Buffer reaches;
        gpu::Buffer census;
        gpu::Buffer surveys;
        uint rearranged_until = 0;  // a frame
        uvec2 tiles{0};
        gpu::Buffer grid;
        gpu::Buffer cell_counts;
        gpu::Buffer gaps;
        RayPackets packets;
        BlockGather blocks;
    };

    gpu::Pass pass(const render::FrameContext& context, std::string_view kernel) const override;
    uint slots() const override { return params_.pool; }
    void release() override { gpu_ = {}; }
    // How many times too small the pool is for the surfels that the rays could serve; at least 1.
    float shortfall() const;
    SurfelParams make_params(const render::FrameContext& context) const;
    void begin(const render::FrameContext& context);

    SurfelOptions options_;
    SurfelParams params_{};  // this frame's
    Resources gpu_;
};

}  // namespace lambent::gi
