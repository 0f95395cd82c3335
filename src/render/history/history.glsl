// How far to trust stored light. See README.md.
#ifndef LAMBENT_RENDER_HISTORY_HISTORY_GLSL
#define LAMBENT_RENDER_HISTORY_HISTORY_GLSL

#include "render/history/params.h"

// clang-format off
uniform HistoryBlock { HistoryState history; };
coherent buffer Evidence { uint evidence[]; };
// clang-format on

// The weight left to light that was stored when the clock read `then`: exp(-dt / tau).
float history_weight(uint then) {
    return exp(-float(history.ticks - then) / CLOCK_TICKS);
}

// The share of this frame in anything that is updated on every frame.
float history_blend() {
    return 1.0 - history_weight(history.previous_ticks);
}

// Compares fresh light with what was stored, both as luminance times the weight of the fresh samples. Call it only
// while frame.watchful; the active threads of a subgroup report together.
void report_evidence(uint kind, uint bin, float fresh, float stored) {
    vec3 sums = subgroupAdd(vec3(fresh - stored, fresh + stored, (fresh - stored) * (fresh - stored)));
    if (!subgroupElect()) return;
    for (uint i = 0u; i < 3u; ++i) {
        // Core Vulkan has no atomic add of floats.
        uint index = (kind * EVIDENCE_BINS + bin % EVIDENCE_BINS) * 3u + i, expected = 0u;
        while (true) {
            uint found =
                atomicCompSwap(evidence[index], expected, floatBitsToUint(uintBitsToFloat(expected) + sums[i]));
            if (found == expected) break;
            expected = found;
        }
    }
}

#endif
