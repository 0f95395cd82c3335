#ifndef LAMBENT_RENDER_HOST_PARAMS_H
#define LAMBENT_RENDER_HOST_PARAMS_H

#include "render/toon/rim.h"

SHARED_BEGIN

// Any projection's depth is a ratio of two linear functions of (x, y, value - far_value, 1), where x and y are on the
// view plane.
struct DepthDecoding {
    vec4 above;
    vec4 below;
    float far_value;
    float nearwards;  // +1 or -1
    vec2 step;        // between the format's values: absolute, and relative to the value
    uint linear;
};

// How the host's images are read. A `has_` member says whether there is such an image.
struct HostEncoding {
    uvec2 viewport;
    DepthDecoding depth;
    mat3 world_from_normal;
    vec2 normal_range;  // a factor and an offset
    uint octahedral;

    uint has_motion;
    vec3 motion_scale;
    vec2 motion_offset;  // in pixels
    vec2 last_scale;     // the last frame's viewport over this one's

    vec2 roughness_range;
    uint roughness_squared;
    // Each is a channel, or NONE.
    uint roughness;
    uint metalness;
    uint specular;
    uint rim;
    uint has_base_color;
    float emission_scale;  // 0 for none
};

struct AreaParams {
    uint sky;          // whether its excess is among the lights
    uint reflections;  // whether reflection rays find their share of the lights
};

struct HostRimParams {
    RimSettings rim;
    uint lamps;  // in the scene
};

struct ExportParams {
    uint has_gathered;
    uint lobe;  // whether the gathered irradiance becomes what the specular lobe sees
    uint has_added;
    float gain;
    float limit;  // the largest value that the format holds
};

struct AverageParams {
    float blend;
};

SHARED_END

#endif
