#pragma once

#include "gi/reflections/params.h"
#include "gi/surface_cache/surface_cache.hpp"

namespace lambent::gi {

// Specular light for every real-time method. See README.md.
class Reflections : public render::Reflector {
public:
    Reflections(Options& options, const SurfaceCache& cache);

    bool enabled() const { return *enabled_; }
    void prepare(const render::FrameContext& context) override;
    void step(const render::FrameContext& context) override;
    const gpu::Image& finish(const render::FrameContext& context) override;
    void add_panes(const render::FrameContext& context, const gpu::Image& irradiance, const gpu::Image& color) override;
    void reset() override { gpu_ = {}; }

private:
    enum class Step { classify, trace, shade, narrow_blur, wide_blur, none };
    struct Resources {
        gpu::Buffer traced;
        gpu::History samples;
        gpu::History history;
    };

    gpu::Pass pass(const render::FrameContext& context, std::string_view kernel) const;
    void classify(const render::FrameContext& context) const;
    void trace(const render::FrameContext& context) const;
    void shade(const render::FrameContext& context);
    void blur(const render::FrameContext& context, int step_size, bool last_level);
    float visit_chance(const render::FrameContext& context, uint max_rays) const;

    Option<bool> enabled_;
    Option<uint> downsample_;
    const SurfaceCache& cache_;
    ReflectionParams params_{};  // this frame's
    Step next_ = Step::none;
    Resources gpu_;
};

}  // namespace lambent::gi
