#ifndef LAMBENT_GI_REFLECTIONS_PARAMS_H
#define LAMBENT_GI_REFLECTIONS_PARAMS_H

#include "gi/gather/params.h"

SHARED_BEGIN

struct ReflectionParams {
    BlockLayout blocks;  // each has one ray
    float visit_chance;  // that a ray has its hit lit in the surface cache
    int step_size;       // blocks between a filter's taps
};

SHARED_END

#endif
