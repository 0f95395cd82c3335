#ifndef LAMBENT_GI_SCREEN_PROBES_PARAMS_H
#define LAMBENT_GI_SCREEN_PROBES_PARAMS_H

#include "gi/gather/params.h"

SHARED_BEGIN

const uint TILE_PROBES = 4u;  // one at the tile's top left corner, and extra ones inside it
const uint TILE_RAYS = 32u;   // which they share
const uint TILE_CANDIDATES = 16u;
const uint GROUP_PROBES = 16u;  // in a pass over the list of probes

struct ScreenParams {
    uvec2 tiles;
    vec2 offset;    // pixels by which this frame's tiles are shifted up and left
    float spacing;  // a tile's side, in pixels
    float delta_s;
    float tolerated_noise;
    uint adaptive_placement;
    uint guiding;
    uint contact;
};

struct ProbeSite {
    vec3 position;  // just clear of the surface
    uint normal;    // packed; 0 for no probe
};

// What one frame's rays tell a probe.
struct ProbeSamples {
    HemisphereSums sums;
    vec4 near;        // as sums.light, for the rays that end within the contact radius
    vec4 moments;     // as in an Estimate
    vec2 stored;      // its pixel's history: the luminance of the mean radiance, and the weight behind that
    float occlusion;  // by contact.glsl
};

SHARED_END

#endif
