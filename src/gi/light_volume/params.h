#ifndef LAMBENT_GI_LIGHT_VOLUME_PARAMS_H
#define LAMBENT_GI_LIGHT_VOLUME_PARAMS_H

#include "gpu/shared.h"

SHARED_BEGIN

#include "lambent/light_volume.glsl"

// A probe's turn is one ray through each texel of its map.
const uint VOLUME_RAYS = uint(LMB_WALL_SIDE * LMB_WALL_SIDE);

// A frame updates every `period`th probe, from `first` on.
struct VolumeTurn {
    uint first;
    uint period;
    uint probes;         // in this turn
    uint indirect;       // whether the method has sky light and bounces
    uint scene_changed;  // since these probes' last turn
};

struct VolumeRay {
    vec3 direction;
    float solid_angle;  // in any unit
    vec3 sky;           // radiance, on a miss
    uint cell;          // of the surface cache, or NONE
    vec3 area_light;    // a sample of the irradiance from area lights, about `direction`
};

struct PointParams {
    vec3 origin;  // from the camera
    uint count;
};

SHARED_END

#endif
