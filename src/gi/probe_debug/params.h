#ifndef LAMBENT_GI_PROBE_DEBUG_PARAMS_H
#define LAMBENT_GI_PROBE_DEBUG_PARAMS_H

#include "gpu/shared.h"

SHARED_BEGIN

// In the order of the option's choices.
const uint PROBES_OFF = 0u;
const uint PROBES_IRRADIANCE = 1u;
const uint PROBES_RADIANCE = 2u;
const uint PROBES_SKY_VISIBILITY = 3u;
const uint PROBES_STATE = 4u;
const uint PROBES_AGE = 5u;

struct ProbeDebugParams {
    float pixel_scale;
    float probe_scale;
    uint clipmap;  // or NONE for all
    uint slots;
};

const uint PROBE_SETTLED = 0u;
const uint PROBE_EXTRA = 1u;  // placed where the regular ones fail
const uint PROBE_YOUNG = 2u;
const uint PROBE_IDLE = 3u;  // out of use, and waiting to be freed

struct ProbeSphere {
    vec3 position;
    float spacing_m;
    float rays;
    uint state;
    uint clipmap;  // or NONE
};

SHARED_END

#endif
