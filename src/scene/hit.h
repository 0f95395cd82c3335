#ifndef LAMBENT_SCENE_HIT_H
#define LAMBENT_SCENE_HIT_H

#include "gpu/shared.h"

SHARED_BEGIN

struct Hit {
    float t;        // t_max on a miss
    uint leaf;      // in `bvh_triangles`, or NONE on a miss
    uint instance;  // whose space that triangle is in, or NONE for world space
    vec2 barycentrics;
};

SHARED_END

#endif
