#ifndef LAMBENT_RENDER_DENOISE_PARAMS_H
#define LAMBENT_RENDER_DENOISE_PARAMS_H

#include "gpu/shared.h"

SHARED_BEGIN

const uint GRADIENT_TILE = 4u;  // pixels along a side that share one gradient sample

// A sample that the next frame takes again, with the same random numbers.
struct GradientSample {
    vec3 position;
    uint normal;  // packed; 0 on the sky
    uint seed;
    float luminance;
};

struct FilterParams {
    int step_size;  // pixels between taps
};

SHARED_END

#endif
