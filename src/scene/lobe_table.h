#ifndef LAMBENT_SCENE_LOBE_TABLE_H
#define LAMBENT_SCENE_LOBE_TABLE_H

#include "gpu/shared.h"

SHARED_BEGIN

// Across, the root of the view's cosine; down, roughness. Both run from 0 to 1 between the outer texels' centres.
const uint LOBE_TABLE_SIDE = 32u;

SHARED_END

#endif
