#pragma once

#include "gi/probe_field/options.hpp"
#include "gi/probe_field/params.h"
#include "gi/probe_field/probe_debug/probe_debug.hpp"
#include "gi/surface_cache/surface_cache.hpp"
#include "render/technique.hpp"

namespace lambent::gi {

// An irradiance field: probes in sparse clipmaps about the camera. See README.md.
class ProbeField : public render::Technique {
public:
    ProbeField(Options& options, SurfaceCache& cache) : options_{options}, debug_(options), cache_(cache) {}

    Product product() const override { return Product::irradiance; }
    bool has_probes() const override { return true; }
    void record(const render::FrameContext& context, const gpu::Image& target) override;
    void draw_view(const render::FrameContext& context, const gpu::Image& target) override;
    void explain(const render::FrameContext& context) override;
    void draw_overlay(const render::FrameContext& context) override;
    void reset() override;

private:
    struct Resources {
        gpu::Bundle storage;  // what field.glsl and budget.glsl declare, but for the census
        gpu::Buffer marked;
        gpu::Buffer packets;
        gpu::Buffer updated;
        gpu::History census;
        gpu::Image blocks;
        gpu::Buffer strays;
        uint stray_capacity = 0;
    };

    FieldParams make_params(const render::FrameContext& context) const;
    // A pass with every resource of the field and the cache on offer.
    gpu::Pass pass(const render::FrameContext& context, std::string_view kernel) const;
    void allocate(gpu::Graph& graph, const FieldParams& params);

    ProbeFieldOptions options_;
    ProbeDebug debug_;
    SurfaceCache& cache_;
    Resources gpu_;
};

}  // namespace lambent::gi
