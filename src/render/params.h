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
const uint AOV_RIM = 6u;
const uint AOV_ERROR = 7u;
// From here on, a gather draws the picture itself, in place of its irradiance.
const uint AOV_IRRADIANCE = 8u;
const uint AOV_CACHE = 9u;
const uint AOV_IRRADIANCE_ATLAS = 10u;
const uint AOV_OCCLUSION_ATLAS = 11u;
const uint AOV_CLIPMAP = 12u;
const uint AOV_AUDIT = 13u;
const uint AOV_FIRST_FALSE_COLOR = AOV_OCCLUSION_ATLAS;

struct CameraParams {
    uint aov;
    uint sky_light;    // whether the sky's excess is one of the lights
    uint candidates;   // lamps and emitters considered for each shadow ray
    uint lamps_apart;  // whether their light goes to the denoiser
    uint reflections;  // whether reflection rays follow
};

struct AccumulateParams {
    float blend;  // this frame's share
    uint moving;  // whether the history must be reprojected and checked
};

// In the order of the option's choices.
const uint TONE_MAP_SOFT = 0u;
const uint TONE_MAP_AUTHORED = 1u;

struct Exposure {
    float metered;  // the picture's typical luminance
    float adapted;  // the same, eased over time
    float gain;     // from radiance to the tone curve
    uint curve;
};

struct MeterParams {
    float blend;
    uint auto_exposure;
    float compensation;
    float toon_weight;
    uint curve;
};

struct PresentParams {
    uint display;  // exposed, tone-mapped sRGB rather than linear values
    uint has_matte;
    float gain;   // on linear values
    float limit;  // the largest linear value that the format holds
};

SHARED_END

#endif
