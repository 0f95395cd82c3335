// The record of the rays that explain a pixel.
#ifndef LAMBENT_FLAT_EXPLAIN_GLSL
#define LAMBENT_FLAT_EXPLAIN_GLSL

#include "flat/interval.glsl"

// clang-format off
buffer Explained { ExplainedRay explained[]; };
// clang-format on

void record_interval(uint ray, int level, vec2 start, vec2 end, Interval interval) {
    uint index = explained[ray].count++;
    explained[ray].intervals[index] = ExplainedInterval(start, end, interval.radiance, interval.transmittance, level);
}

#endif
