#ifndef LAMBENT_RENDER_TOON_RIM_H
#define LAMBENT_RENDER_TOON_RIM_H

#include "gpu/shared.h"

SHARED_BEGIN

// In the order of the option's choices.
const uint RIM_DEPTH_TEST = 0u;
const uint RIM_FRESNEL = 1u;

// The options toon.rim.*.
struct RimSettings {
    uint mode;
    float max_width;
    float threshold_m;
    float fade_m;
    float fresnel_power;
    float intensity;
    float saturation;
};

SHARED_END

#endif
