#ifndef LAMBENT_FLAT_HOLOGRAPHIC_PARAMS_H
#define LAMBENT_FLAT_HOLOGRAPHIC_PARAMS_H

#include "gpu/shared.h"

SHARED_BEGIN

// A thread takes a run of neighbouring rays, which share most of their loads. Each is a power of two.
const int EXTEND_RUN = 8;
const int MERGE_RUN = 4;

// The grid, turned so that rays run along +u with slopes from -1 to 1. Rows are counted by v.
// Level n has a column of probes wherever u is a multiple of 2^n. A probe is the near face of pixel (u, v).
struct Quadrant {
    ivec2 forward;  // +u in the grid
    int first_u;    // of the grid's nearest pixel: chosen so that the columns are fixed in the world
    int width;      // along u
    int rows;
    int table;  // where its part of the table of rays begins
};

struct LevelParams {
    Quadrant quadrant;
    int level;
};

struct ResolveParams {
    Quadrant quadrant;
    Quadrant opposite;
};

struct ExplainLevelParams {
    Quadrant quadrant;
    int level;
    ivec2 pixel;
};

// A level's columns are those strictly inside the grid. There may be none.
SHARED_FUNCTION int first_column(Quadrant quadrant, int level) {
    return (quadrant.first_u >> level) + 1;
}
SHARED_FUNCTION int last_column(Quadrant quadrant, int level) {
    return (quadrant.first_u + quadrant.width - 1) >> level;
}

// Ray k of level n ends 2^n pixels on and k - 2^n rows across.
SHARED_FUNCTION int ray_count(int level) {
    return (2 << level) + 1;
}

// The table lists each level's rays in turn.
SHARED_FUNCTION int table_start(int level) {
    return (2 << level) - 2 + level;
}

struct RayEntry {
    vec3 sky;     // fluence
    float angle;  // that the ray stands for
};

// Going down a level, ray 2k + 1 is shared between rays k and k + 1. Ray 2k would pass to ray k whole, but sharp and
// blurred rays side by side show as streaks, so it gives each neighbour an eighth: cubic B-spline subdivision, in which
// all rays spread alike. The quadrant's edge rays keep everything, as do those of the last step, which walls need
// sharp.
SHARED_FUNCTION float spread_of(int level, int ray) {
    return level > 1 && ray > 0 && ray < ray_count(level) - 1 ? 0.125f : 0.0f;
}

// Ray k of the level below, from the fluence of this level's rays 2k - 2 to 2k + 2 (0 where there is none).
SHARED_FUNCTION vec4 restrict_rays(int level, int k, vec4 a, vec4 b, vec4 c, vec4 d, vec4 e) {
    return spread_of(level, 2 * k - 2) * a + 0.5f * (b + d) + (1.0f - 2.0f * spread_of(level, 2 * k)) * c +
           spread_of(level, 2 * k + 2) * e;
}

SHARED_END

#endif
