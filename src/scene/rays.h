#ifndef LAMBENT_SCENE_RAYS_H
#define LAMBENT_SCENE_RAYS_H

#include "gpu/shared.h"

SHARED_BEGIN

struct RayBatchParams {
    vec3 offset;  // from the batch's space to world space
    uint count;
};

SHARED_END

#endif
