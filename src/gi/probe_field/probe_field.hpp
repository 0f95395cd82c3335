#pragma once

#include "gi/gather/blocks.hpp"
#include "gi/gather/packets.hpp"
#include "gi/probe_debug/probe_gather.hpp"
#include "gi/probe_field/options.hpp"
#include "gi/probe_field/params.h"

namespace lambent::gi {

// An irradiance field: probes in sparse clipmaps about the camera. See README.md.
class ProbeField : public ProbeGather {
public:
    ProbeField(Options& options, const ProbeDebugOptions& debug, SurfaceCache& cache);

    void record(const render::FrameContext& context, const gpu::Image& target) override;

private:
    struct Resources {
        gpu::Bundle storage;  // what field.glsl declares
        gpu::Buffer marked;
        gpu::History census;
        RayPackets packets;
        BlockGather blocks;
        uint rearranged = 0;
    };

    gpu::Pass pass(const render::FrameContext& context, std::string_view kernel) const override;
    uint slots() const override { return params_.slots; }
    void release() override { gpu_ = {}; }
    FieldParams make_params(const render::FrameContext& context) const;
    void allocate(gpu::Graph& graph);
    bool bounces_by_paths() const { return *options_.bounce == ProbeFieldOptions::Bounce::paths; }
    void chain(const render::FrameContext& context) const;

    ProbeFieldOptions options_;
    FieldParams params_{};  // this frame's
    Resources gpu_;
};

}  // namespace lambent::gi
