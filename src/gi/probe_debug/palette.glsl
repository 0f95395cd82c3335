#ifndef LAMBENT_GI_PROBE_DEBUG_PALETTE_GLSL
#define LAMBENT_GI_PROBE_DEBUG_PALETTE_GLSL

#include "gpu/shared.h"

// Hues a golden angle apart.
vec3 palette(uint number) {
    return 0.4 + 0.35 * cos(2.0 * PI * (0.382 * float(number) + vec3(0.0, 1.0, 2.0) / 3.0));
}

#endif
