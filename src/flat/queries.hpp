#pragma once

#include <lambent/lambent2d.h>

#include <vector>

#include "flat/solver.hpp"

namespace lambent::flat {

// What the host asks of a frame besides pictures. The answers arrive when the frame has finished.
class Queries {
public:
    // Before the solver: asks it for the explained pixel's rays.
    void begin(FrameContext& context, const lmb2d_frame& frame);
    // Once the light is whole.
    void end(const FrameContext& context, const lmb2d_frame& frame);
    void release();

    const std::vector<vec3>& lights() const { return lights_; }
    const std::vector<lmb2d_ray>& rays() const { return rays_; }

private:
    void read_points(const FrameContext& context, std::span<const float> xy);
    void read_rays(const FrameContext& context);

    gpu::Buffer points_;
    gpu::Buffer explained_;
    std::vector<vec3> lights_;
    std::vector<lmb2d_ray> rays_;
};

}  // namespace lambent::flat
