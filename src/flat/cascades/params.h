#ifndef LAMBENT_FLAT_CASCADES_PARAMS_H
#define LAMBENT_FLAT_CASCADES_PARAMS_H

#include "flat/params.h"

SHARED_BEGIN

// Each level has this many times the directions of the one below, reaches that much farther, and has half the probes
// each way.
const int BRANCHING = 4;

struct Cascade {
    vec2 first_probe;  // in the grid
    ivec2 probes;
    float spacing_px;
    int directions;
    float start_px;  // where its rays begin and end
    float end_px;
};

struct CascadeParams {
    Cascade cascade;
    Cascade upper;  // with no directions above the highest level
    FlatSky sky;
    float safety_margin_px;
    float min_step_px;
    float overlap_px;
    int level;
    ivec2 explained_pixel;
};

SHARED_END

#endif
