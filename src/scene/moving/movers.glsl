#ifndef LAMBENT_SCENE_MOVING_MOVERS_GLSL
#define LAMBENT_SCENE_MOVING_MOVERS_GLSL

#include "scene/moving/params.h"

// clang-format off
layout(push_constant, scalar) uniform Push { MoverParams params; };
readonly buffer Movers { Mover movers[]; };
// clang-format on

// The one that owns this flattened triangle or deformed vertex.
Mover find_mover(int by, uint index) {
    uint lo = 0u, hi = params.movers[by];
    while (hi - lo > 1u) {
        uint middle = (lo + hi) / 2u;
        if (movers[middle].first[by] <= index) {
            lo = middle;
        } else {
            hi = middle;
        }
    }
    return movers[lo];
}

#endif
