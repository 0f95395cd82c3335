// What the GPU tells the debugger.
#ifndef LAMBENT_RENDER_INSPECT_RECORD_H
#define LAMBENT_RENDER_INSPECT_RECORD_H

#include "gpu/shared.h"

SHARED_BEGIN

// As lmb_verdict.
const uint VERDICT_SOUND = 0u;
const uint VERDICT_SKY = 1u;
const uint VERDICT_LEAK = 2u;
const uint VERDICT_HOLE = 3u;
const uint VERDICT_BURIED = 4u;
const uint VERDICT_SELF_OCCLUSION = 5u;
const uint VERDICT_DOMINATED = 6u;
const uint VERDICT_UNSETTLED = 7u;

// See lmb_probe_report.
struct ProbeRecord {
    uint slot;  // or NONE
    uint clipmap;
    uint corner;
    vec3 position;
    float spacing_m;
    float validity;
    float trilinear;
    float wrap;
    float chebyshev;
    float confidence;
    float weight;
    vec3 irradiance;
    float rays;
    uint age;
    float blend;
    float error;
    float lag;
    uint blocker;  // an instance, or NONE
    uint buried;
};

const uint MAX_PROBE_RECORDS = 32u;

struct Judgement {
    uint verdict;
    uint culprit;  // among the probes, or NONE
    float amount;  // the light that leaks, as a luminance; the rays of an unsettled pixel; else a share of the weight
};

// A gather's lookup for one pixel.
struct LookupRecord {
    vec3 sample_position;
    uint clipmap;
    float total_weight;
    uint miss;
    uint sqrt_blending;
    Judgement judgement;
    uint probe_count;
    ProbeRecord probes[MAX_PROBE_RECORDS];
};

struct PixelRecord {
    uint instance;  // or NONE
    vec3 position;
    vec3 normal;
    vec3 irradiance;
};

// The path tracer's samples of the pixel's irradiance in one frame.
const uint TRACED_PATHS = 1024u;

struct AuditRecord {
    uint verdict;
    uint instance;  // that leaks, or that has the hole; or NONE
    float amount;
};

SHARED_END

#endif
