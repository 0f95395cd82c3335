#version 460
// A level's intervals, each from two of the level below. Ray 2k is ray k twice over. Ray 2k + 1 is the mean of the two
// paths that bend to either side of it.
//
// The near halves start at the thread's own probe, so it can make them itself. Even columns, which serve only as near
// halves, are therefore stored at every other level, and that saves a quarter of the memory traffic.
#include "flat/holographic/params.h"
// clang-format off
layout(push_constant, scalar) uniform Push { LevelParams params; };
// clang-format on
#include "flat/holographic/quadrant.glsl"
#include "flat/holographic/store_intervals.glsl"

layout(local_size_x = 64, local_size_y = 2) in;

// 1 makes the odd columns, from the level below. 2 makes all columns, from two levels below.
layout(constant_id = 2) const int DOUBLINGS = 1;
layout(constant_id = 4) const int RUN = EXTEND_RUN;

// clang-format off
layout(std430) readonly buffer BaseEven { uvec2 base_even[]; };
layout(std430) readonly buffer BaseOdd { uvec2 base_odd[]; };
layout(std430) readonly buffer MiddleOdd { uvec2 middle_odd[]; };
// clang-format on

// Ray k of a level's odd column, from where ray `near_k` of the column before it ends.
Interval far_half(bool base, int level, int column, int k, int v, int near_k) {
    v += near_k - (1 << level);
    int index = interval_index(level, column, k, v);
    bool inside = has_probe(level, column, v);
    return base ? LOAD_INTERVAL(base_odd, index, inside) : LOAD_INTERVAL(middle_odd, index, inside);
}

void main() {
    int v = int(gl_GlobalInvocationID.x);
    int runs = (ray_count(params.level) - 1) / RUN;
    int run = int(gl_GlobalInvocationID.y) & (runs - 1), nth = int(gl_GlobalInvocationID.y) >> findLSB(runs);
    int column = first_column(quadrant, params.level);
    column = DOUBLINGS == 1 ? (column | 1) + 2 * nth : column + nth;
    if (!needs_probe(params.level, column, v)) return;

    // The run's rays, both ends included. Each doubling spreads them out in place.
    Interval rays[EXTEND_RUN + 1];
    const int base_run = RUN >> DOUBLINGS;
    [[unroll]] for (int i = 0; i <= base_run; ++i) {
        int index = interval_index(params.level - DOUBLINGS, column << DOUBLINGS, run * base_run + i, v);
        rays[i] = LOAD_INTERVAL(base_even, index, true);
    }
    [[unroll]] for (int below = DOUBLINGS; below > 0; --below) {
        bool base = below == DOUBLINGS;
        int level = params.level - below, far_column = (column << below) + 1;
        [[unroll]] for (int i = EXTEND_RUN / 2; i >= 0; --i) {
            if (i > RUN >> below) continue;
            int k = run * (RUN >> below) + i;
            Interval near = rays[i];
            rays[2 * i] = join(near, far_half(base, level, far_column, k, v, k));
            if (i == 0) continue;
            rays[2 * i - 1] = mean(join(near, far_half(base, level, far_column, k - 1, v, k)),
                                   join(rays[i - 1], far_half(base, level, far_column, k, v, k - 1)));
        }
    }
    [[unroll]] for (int i = 0; i <= RUN; ++i) {
        if (i < RUN || run == runs - 1) store_interval(column, run * RUN + i, v, rays[i]);
    }
}
