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

// The head of the list of blocks that trace a ray. Those with narrow lobes fill it from the front and the others from
// the back, so that the slow ones start first and keep together.
struct TracedBlocks {
    WorkList list;
    uvec2 counts;  // narrow, wide
};

SHARED_END

#endif
