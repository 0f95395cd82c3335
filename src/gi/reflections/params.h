#ifndef LAMBENT_GI_REFLECTIONS_PARAMS_H
#define LAMBENT_GI_REFLECTIONS_PARAMS_H

#include "gi/gather/params.h"

SHARED_BEGIN

const float NARROW_ROUGHNESS = 0.3f;  // a wider lobe spans several cells of the cache, and many pixels

struct ReflectionParams {
    BlockLayout blocks;  // each has one ray
    float visit_chance;  // that a ray has its hit lit in the surface cache
    int step_size;       // blocks between a filter's taps
    uint last_level;
    uint hurry;
};

SHARED_END

#endif
