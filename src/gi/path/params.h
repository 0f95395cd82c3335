#ifndef LAMBENT_GI_PATH_PARAMS_H
#define LAMBENT_GI_PATH_PARAMS_H

#include "gpu/shared.h"

SHARED_BEGIN

struct VisitParams {
    uint rays;
};

SHARED_END

#endif
