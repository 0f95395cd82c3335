#ifndef LAMBENT_GI_REFERENCE_PARAMS_H
#define LAMBENT_GI_REFERENCE_PARAMS_H

#include "gpu/shared.h"

SHARED_BEGIN

// A dispatch takes each path this far, which keeps it inside drivers' limits on time and on loop iterations.
const uint BOUNCES_PER_ROUND = 32u;

struct Path {
    vec3 origin;
    vec3 direction;
    vec3 throughput;
    vec3 radiance;
    vec3 normal;    // at the origin
    float density;  // of the direction, per steradian; 0 for the first ray
    uvec2 pixel;
};

struct PathParams {
    uint round;      // round 0 starts the paths of a band of the picture; later ones continue the survivors
    uint first_row;  // of the band
    uint aov;
    uint sample_index;
    uint gathers_toon;  // 1 if paths leave the G-buffer's toon pixels, not the camera
    uint lobe;          // for gbuffer.comp: whether paths sample the specular lobe
};

SHARED_END

#endif
