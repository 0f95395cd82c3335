#version 460
// The intervals of level 1, from the faces. A ray of slope 1/2 changes row in its first or its second pixel, each for
// half of its beam.
#include "flat/holographic/params.h"
// clang-format off
layout(push_constant, scalar) uniform Push { LevelParams params; };
// clang-format on
#include "flat/holographic/quadrant.glsl"
#include "flat/holographic/store_intervals.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

Interval two_steps(int u, int v, int first_rise, int second_rise) {
    float slope = 0.5 * float(first_rise + second_rise);
    return join(step_across(u, v, first_rise, slope), step_across(u + 1, v + first_rise, second_rise, slope));
}

void main() {
    int v = int(gl_GlobalInvocationID.x);
    int column = first_column(quadrant, 1) + int(gl_GlobalInvocationID.y);
    if (!needs_probe(1, column, v)) return;
    Interval rays[5];
    [[unroll]] for (int ray = 0; ray < 5; ++ray) {
        int low = (ray >> 1) - 1, high = ray - 2 - low;
        rays[ray] = two_steps(2 * column, v, low, high);
        if (low != high) rays[ray] = mean(rays[ray], two_steps(2 * column, v, high, low));
    }
    [[unroll]] for (int ray = 0; ray < 5; ++ray) store_interval(column, ray, v, rays[ray]);
}
