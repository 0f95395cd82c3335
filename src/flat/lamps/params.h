#ifndef LAMBENT_FLAT_LAMPS_PARAMS_H
#define LAMBENT_FLAT_LAMPS_PARAMS_H

#include "gpu/shared.h"

SHARED_BEGIN

// A lamp's shadow map is a fan of rays to the four sides of a square around it. They end half a pixel apart, so the two
// on either side of a pixel's centre both cross that pixel, and cannot light it from behind a wall.
// Depths along a ray are measured towards its side of the square.
struct FlatLamp {
    vec2 position;  // in the grid
    vec3 intensity;
    float per_range;  // 0 if it never fades
    vec2 direction;
    float cos_outer;  // below -1 for a point light
    float cos_inner;
    int reach_px;  // half the square's side
    int first_ray;
    int first_stretch;
};

// Rays are traced in stretches of this depth, a thread for each.
const int STRETCH_PX = 32;

SHARED_FUNCTION int rays_a_side(FlatLamp lamp) {
    return 4 * lamp.reach_px + 1;
}

SHARED_FUNCTION int stretch_count(FlatLamp lamp) {
    return (lamp.reach_px + STRETCH_PX - 1) / STRETCH_PX;
}

SHARED_END

#endif
