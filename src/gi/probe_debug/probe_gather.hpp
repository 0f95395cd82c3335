#pragma once

#include "core/options.hpp"
#include "gi/probe_debug/params.h"
#include "gi/surface_cache/surface_cache.hpp"
#include "render/technique.hpp"

namespace lambent::gi {

struct ProbeDebugOptions {
    Options& all;

    Option<float> pixel_scale = all.add<float>({.name = "debug.pixel_scale",
                                                .initial = 1.0f,
                                                .range = {0.1f, 10.0f},
                                                .cosmetic = true,
                                                .help = "The size of the inspected pixel's probe spheres."});
    Option<uint> probes = all.add<uint>({.name = "debug.probes",
                                         .initial = PROBES_OFF,
                                         .choices = {"off", "irradiance", "radiance", "sky_visibility", "state", "age"},
                                         .cosmetic = true,
                                         .help = "Draw every probe or surfel as a sphere that shows this."});
    Option<float> probe_scale = all.add<float>({.name = "debug.probe_scale",
                                                .initial = 1.0f,
                                                .range = {0.1f, 10.0f},
                                                .cosmetic = true,
                                                .help = "The size of the spheres of debug.probes."});
    Option<int> clipmap =
        all.add<int>({.name = "debug.clipmap",
                      .initial = -1,
                      .range = {-1, 39},
                      .cosmetic = true,
                      .help = "The one clipmap of the field that debug.probes draws, or -1 for all."});
};

// A gather that interpolates stored light, and the debugger's side of it. None of the debugger's passes runs unless it
// is asked for.
class ProbeGather : public render::Technique {
public:
    Product product() const override { return Product::irradiance; }
    bool has_probes() const override { return true; }
    void draw_view(const render::FrameContext& context, const gpu::Image& target) override;
    void explain(const render::FrameContext& context) override;
    void draw_overlay(const render::FrameContext& context) override;
    void reset() override;

protected:
    // Each includes the file of its name in this folder, but for `views`, which draws the technique's own.
    struct DebugKernels {
        const char* explain;
        const char* audit;
        const char* draw_probes;
        const char* views;
    };

    ProbeGather(const ProbeDebugOptions& debug, DebugKernels kernels, SurfaceCache& cache)
        : cache_(cache), debug_(debug), kernels_(kernels) {}

    // A pass with every resource of the technique and the cache on offer.
    virtual gpu::Pass pass(const render::FrameContext& context, std::string_view kernel) const = 0;
    virtual uint slots() const = 0;
    virtual void release() = 0;

    SurfaceCache& cache_;

private:
    const ProbeDebugOptions& debug_;
    DebugKernels kernels_;
    gpu::Buffer debug_params_;
};

}  // namespace lambent::gi
