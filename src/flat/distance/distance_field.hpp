#pragma once

#include <bit>

#include "flat/solver.hpp"

namespace lambent::flat {

// The distance from each pixel's centre to the nearest solid pixel's, by jump flooding (Rong and Tan 2006). It is never
// too short, and rarely a little too long.
class DistanceField {
public:
    const gpu::Image& build(const FrameContext& context) {
        const uvec2 size = context.grid.size;
        if (!distances_ || distances_->shape.size != size) {
            nearest_ = {context.graph.image({VK_FORMAT_R32_UINT, size}),
                        context.graph.image({VK_FORMAT_R32_UINT, size})};
            distances_ = context.graph.image({VK_FORMAT_R32_SFLOAT, size});
        }
        context.pass("distance/seed").write("out_nearest", nearest_.current).dispatch(size);
        for (uint jump = std::bit_ceil(std::max(size.x, size.y)) / 2; jump > 0; jump /= 2) {
            nearest_.advance();
            context.pass("distance/flood")
                .read("nearest", nearest_.previous)
                .write("out_nearest", nearest_.current)
                .params(jump)
                .dispatch(size);
        }
        context.pass("distance/measure")
            .read("nearest", nearest_.current)
            .write("out_distances", distances_)
            .dispatch(size);
        return distances_;
    }

private:
    gpu::History nearest_;
    gpu::Image distances_;
};

}  // namespace lambent::flat
