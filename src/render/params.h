#ifndef LAMBENT_RENDER_PARAMS_H
#define LAMBENT_RENDER_PARAMS_H

#include "gpu/shared.h"

SHARED_BEGIN

// In the order of the option's choices.
const uint AOV_COLOR = 0u;
const uint AOV_DIRECT = 1u;
const uint AOV_INDIRECT = 2u;
const uint AOV_ALBEDO = 3u;
const uint AOV_NORMAL = 4u;
const uint AOV_DEPTH = 5u;

struct CameraParams {
    uint aov;
    uint sky_light;   // whether the sky's excess is one of the lights
    uint candidates;  // lamps and emitters considered for each shadow ray
};

struct AccumulateParams {
    float blend;  // this frame's share
    uint moving;  // whether the history must be reprojected and checked
};

struct Exposure {
    float metered;  // the picture's typical luminance
    float adapted;  // the same, eased over time
};

struct MeterParams {
    float blend;
};

struct PresentParams {
    uint display;  // exposed, tone-mapped sRGB rather than linear values
    float limit;   // the largest linear value that the format holds
    uint auto_exposure;
    float gain;
};

SHARED_END

#endif
