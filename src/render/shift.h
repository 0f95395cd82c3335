#ifndef LAMBENT_RENDER_SHIFT_H
#define LAMBENT_RENDER_SHIFT_H

#include "gpu/shared.h"

SHARED_BEGIN

struct ShiftParams {
    vec3 shift;
    uint count;
    uint stride;  // in floats
};

SHARED_END

#endif
