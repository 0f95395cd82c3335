#ifndef LAMBENT_RENDER_HISTORY_PARAMS_H
#define LAMBENT_RENDER_HISTORY_PARAMS_H

#include "gpu/shared.h"

SHARED_BEGIN

// Ticks of the clock in which old light fades by a factor of e.
const float CLOCK_TICKS = 65536.0f;

struct HistoryState {
    uint ticks;  // it wraps
    uint previous_ticks;
    float steady_s;  // how long the lighting is taken to have held still
    float time_constant_s;
    float change;  // how far stored light was behind in the last frame, as a fraction of the light
};

// Who reports what it has seen. Each sums (fresh - stored, fresh + stored, (fresh - stored)^2) in many bins.
const uint EVIDENCE_CACHE = 0u;
const uint EVIDENCE_GATHER = 1u;
const uint EVIDENCE_KINDS = 2u;
const uint EVIDENCE_BINS = 1024u;

struct TickParams {
    float delta_s;
    float longest_s;  // time constant
    float limit_s;    // on steady_s in this frame: 0 to forget everything
    uint adaptive;
};

SHARED_END

#endif
