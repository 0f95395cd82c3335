#pragma once

#include "core/options.hpp"
#include "render/denoise/denoiser.hpp"

namespace lambent::render {

// The picture before and after a gather: the G-buffer with direct light, and their sum with the gather's light.
class Shading {
public:
    explicit Shading(Options& options);

    // Starts a frame, and adds what gbuffer.glsl and motion.glsl declare.
    void begin(gpu::Graph& graph, uvec2 size, gpu::Bundle& inputs);
    // `sky_light` makes the sky's excess one of the lights. `reflections` says that their rays will follow.
    void trace(const FrameContext& context, const scene::Scene& scene, bool sky_light, bool reflections);
    // `irradiance` is null without a gather, and `reflections` without those.
    void compose(const FrameContext& context, const gpu::Image& irradiance, const gpu::Image& reflections,
                 const gpu::Image& color) const;
    void release() {
        images_ = {};
        lobe_table_.reset();
    }

private:
    struct Images {
        gpu::History depth;
        gpu::History normal;
        gpu::History motion;
        gpu::Image reflectance;
        gpu::Image gloss;
        gpu::Image direct;
        gpu::Image lamps;  // their light over the reflectance; only while it is denoised
        Denoiser denoiser;
    };

    Option<uint> candidates_;
    Option<uint> filter_levels_;
    Images images_;
    gpu::Image lobe_table_;
};

}  // namespace lambent::render
