#ifndef LAMBENT_SCENE_QUERY_PARAMS_H
#define LAMBENT_SCENE_QUERY_PARAMS_H

#include "gpu/shared.h"

SHARED_BEGIN

// One instance of the driver's top level.
struct QueryPiece {
    uvec2 structure;  // its address
    uint first_leaf;  // which the driver's primitive 0 stands for
    uint instance;    // as in Hit
};

struct QueryCornersParams {
    uint first_leaf;
    uint count;
    uint geometries;
};

// VkAccelerationStructureInstanceKHR.
struct DriverInstance {
    vec4 rows[3];
    uint index_and_mask;
    uint offset_and_flags;
    uvec2 structure;
};

SHARED_END

#endif
