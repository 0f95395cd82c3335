#pragma once

#include "gi/surface_cache/surface_cache.hpp"
#include "render/denoise/denoiser.hpp"

namespace lambent::gi {

// One path a pixel, denoised. See README.md.
class PathGather : public render::Technique {
public:
    PathGather(Options& options, SurfaceCache& cache);

    Product product() const override { return Product::irradiance; }
    void record(const render::FrameContext& context, const gpu::Image& target) override;
    void draw_view(const render::FrameContext& context, const gpu::Image& target) override;
    void reset() override;

private:
    Option<uint> visits_;
    Option<uint> filter_levels_;
    SurfaceCache& cache_;
    render::Denoiser denoiser_;
};

}  // namespace lambent::gi
