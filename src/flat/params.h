#ifndef LAMBENT_FLAT_PARAMS_H
#define LAMBENT_FLAT_PARAMS_H

#include "gpu/shared.h"

SHARED_BEGIN

// The rectangle of pixels that a frame lights: the view and its margin. Kernels count pixels from its corner.
struct Grid {
    ivec2 size;
    ivec2 in_scene;  // where its corner lies
    ivec2 in_world;
    ivec2 in_history;  // likewise, in the previous frame's grid
    uint bounce;       // whether walls and fog pass light on
};

struct FlatSky {
    vec3 radiance;
    vec3 sun_irradiance;
    float sun_bearing;  // towards the sun; radians from +x towards +y, like every angle here
    float sun_width;    // above 0
};

// The mean radiance of the sky over the angles within width / 2 of `angle`, which is from -pi to 2 pi.
SHARED_FUNCTION vec3 sky_radiance(FlatSky sky, float angle, float width) {
    float apart = angle - sky.sun_bearing;
    if (apart > PI) apart -= 2.0f * PI;
    if (apart < -PI) apart += 2.0f * PI;
    float low = apart - 0.5f * width, high = apart + 0.5f * width, edge = 0.5f * sky.sun_width;
    float overlap = (high < edge ? high : edge) - (low > -edge ? low : -edge);
    return sky.radiance + sky.sun_irradiance * (overlap > 0.0f ? overlap / (sky.sun_width * width) : 0.0f);
}

// In the order of the option's choices.
const uint SHOW_COLOR = 0u;
const uint SHOW_LIGHT = 1u;
const uint SHOW_DIRECTION = 2u;
const uint SHOW_DISTANCE = 3u;
const uint SHOW_CASCADE = 4u;

struct FinishParams {
    float smoothing;  // each neighbour's share
};

struct ComposeParams {
    ivec2 corner;  // of the view, in the grid
    vec2 fraction;
    int wall_depth;
    float limit;  // the largest value that the output holds
    uint biased;  // whether -1 to 1 is written as 0 to 1
};

// How a solver's level is laid out in its buffer.
struct LevelLayout {
    ivec2 probes;
    int directions;
    int tiles_across;  // in the picture, which has a tile for each direction
    ivec3 strides;     // of x, y and direction
    float gain;        // that turns a stored value into radiance
};

struct LightQuery {
    ivec2 pixel;
    vec3 light;
};

// A pixel is explained by this many rays, evenly spaced.
const uint EXPLAINED_RAYS = 1024u;
const uint EXPLAINED_INTERVALS = 16u;

SHARED_FUNCTION float explained_angle(uint ray) {
    return 2.0f * PI * (float(ray) + 0.5f) / float(EXPLAINED_RAYS);
}

struct ExplainedInterval {
    vec2 start;  // in the grid
    vec2 end;
    vec3 radiance;
    vec3 transmittance;
    uint level;
};

struct ExplainedRay {
    uint count;
    ExplainedInterval intervals[EXPLAINED_INTERVALS];
};

SHARED_END

#endif
