#pragma once

#include "render/technique.hpp"

namespace lambent::render {

// Reconstructs light from one sample a pixel: SVGF, with temporal gradients against lag. The signal must already be
// divided by the surface's colour.
class Denoiser {
public:
    // The image of packed radiance that this frame's samples go in.
    const gpu::Image& samples(const FrameContext& context);
    // `gradient_pass` has a kernel that includes gradient.glsl, and that kernel's own resources. `levels` is at
    // least 1.
    void record(const FrameContext& context, gpu::Pass gradient_pass, uint levels, const gpu::Image& target);

private:
    gpu::Image samples_;
    gpu::Buffer gradient_samples_;
    gpu::Image gradient_;
    gpu::Image change_;
    gpu::History means_;
    gpu::Image texels_;
};

}  // namespace lambent::render
