#pragma once

#include <array>

#include "render/denoise/denoiser.hpp"
#include "render/host/host_frame.hpp"

namespace lambent::render {

// Writes the host's irradiance, reflections and rim light.
class HostExporter {
public:
    // From a gather's images, to which the area lights are added. Either is null if there is none.
    void record(const FrameContext& context, const scene::Scene& scene, const gpu::Image& irradiance,
                const gpu::Image& reflections);
    // By the path tracer: the mean of one path for each frame since the last that had `changed`.
    void record(const FrameContext& context, Truth& truth, bool changed);
    // Also adds it to the picture, `color`. It does nothing if the G-buffer has no rim.
    void record_rim(const FrameContext& context, const scene::Scene& scene, const RimSettings& settings,
                    const gpu::Image& color);
    void release() { *this = {}; }

private:
    struct Signal {
        Denoiser denoiser;
        gpu::Image light;  // the area lights', or the path tracer's
        gpu::Image mean;
        uint samples = 0;
    };

    // Null if the host does not want that output.
    Signal* prepare(const FrameContext& context, bool lobe, bool needs_image);

    std::array<Signal, 2> signals_;  // irradiance, then reflections
    gpu::Image rim_;
};

}  // namespace lambent::render
