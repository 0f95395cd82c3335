#version 460
// Weighs the last frame's evidence of change, and advances the history clock.
#include "render/history/params.h"

#include "render/history/lag.glsl"

const uint GROUP = 256u;
layout(local_size_x = GROUP) in;

// clang-format off
layout(push_constant, scalar) uniform Push { TickParams params; };
buffer HistoryBlock { HistoryState history; };
buffer Evidence { vec3 evidence[]; };
// clang-format on

const float TIME_CONSTANTS_HELD = 3.0;
const float TOTAL_FADE = 32.0;  // e^-32 is nothing in single precision

shared vec3 partial_sums[EVIDENCE_KINDS][GROUP];

void main() {
    for (uint kind = 0u; kind < EVIDENCE_KINDS; ++kind) {
        vec3 sums = vec3(0.0);
        for (uint bin = gl_LocalInvocationID.x; bin < EVIDENCE_BINS; bin += GROUP) {
            sums += evidence[kind * EVIDENCE_BINS + bin];
            evidence[kind * EVIDENCE_BINS + bin] = vec3(0.0);
        }
        sums = subgroupAdd(sums);
        if (subgroupElect()) partial_sums[kind][gl_SubgroupID] = sums;
    }
    barrier();
    if (gl_LocalInvocationID.x != 0u) return;
    history.change = 0.0;
    for (uint kind = 0u; kind < EVIDENCE_KINDS; ++kind) {
        vec3 sums = vec3(0.0);
        for (uint i = 0u; i < gl_NumSubgroups; ++i) sums += partial_sums[kind][i];
        history.change = max(history.change, significant_change(sums));
    }

    float steady_s =
        min(history.steady_s, min(params.limit_s, TIME_CONSTANTS_HELD * time_constant_for(history.change)));
    float time_constant_s = min(steady_s / TIME_CONSTANTS_HELD, params.longest_s);
    if (params.adaptive == 0u && params.limit_s > 0.0) time_constant_s = params.longest_s;
    float fade = TOTAL_FADE;
    // A history holds weight in proportion to its time constant, so a cut in one is a cut in the other.
    if (time_constant_s > 0.0) {
        fade = min(params.delta_s / time_constant_s + log(max(history.time_constant_s / time_constant_s, 1.0)), fade);
    }
    history.previous_ticks = history.ticks;
    history.ticks += uint(ceil(fade * CLOCK_TICKS));
    history.steady_s = steady_s + params.delta_s;
    history.time_constant_s = time_constant_s;
}
