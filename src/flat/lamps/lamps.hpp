#pragma once

#include <lambent/lambent2d.h>

#include "flat/solver.hpp"

namespace lambent::flat {

// Point and cone lights. No solver's rays could hit them, so each has a shadow map; their bounces are the solver's.
class Lamps {
public:
    // After the solver.
    void shine(const FrameContext& context, std::span<const lmb2d_lamp> lamps);

private:
    gpu::Buffer lamps_;
    gpu::Buffer hits_;
    gpu::Buffer stretches_;
};

}  // namespace lambent::flat
