#ifndef LAMBENT_GI_SURFELS_PARAMS_H
#define LAMBENT_GI_SURFELS_PARAMS_H

#include "gi/gather/params.h"

SHARED_BEGIN

// The lookup grid: each tile of the picture has this many cells in depth, which repeat.
const uint GRID_SLICES = 8u;
const uint CELL_SURFELS = 64u;

const uint SEEK_CANDIDATES = 16u;  // pixels of a tile whose coverage is checked in a frame
const uint REACH_WORDS = 3u;
const uint SURVEY_THREADS = 16u;
const uint QUICK_SURVEY_FRAMES = 8u, SLOW_SURVEY_FRAMES = 64u;  // between two measurements of a surfel's reach

struct SurfelParams {
    uint pool;
    uvec2 tiles;   // each as wide as a surfel's radius
    float radius;  // over view_height_m
    float smoothing;
    uint guiding;
    uint changed;     // whether the scene has, since this view's last frame
    uint rearranged;  // whether instances have come or gone within QUICK_SURVEY_FRAMES
    PacketBudget budget;
    BlockLayout blocks;
};

struct SurfelDisc {
    vec3 position;  // just clear of the surface
    uint normal;    // packed; 0 for a free slot
};

// How far the surface goes before it meets a wall, in twelve directions: a byte each, as a share of the range.
struct SurfelReach {
    uvec3 bytes;
    float range_m;
};

// Where a surfel is on its triangle.
struct SurfelAnchor {
    uint instance;  // or NONE if it stays where it is
    uint triangle;
    vec3 position;  // in the mesh's space; on a deformed mesh, the weights of the triangle's vertices
    vec3 normal;    // in the mesh's space; on a deformed mesh, x is 1 on the counter-clockwise side, else -1
};

struct Surfel {
    SurfelAnchor anchor;
    float born_radius_m;
    uint born;  // the frame
    uint seed;
    uint need;       // in this frame; 0 out of use
    uint redundant;  // whether older surfels cover it
    Estimate light;
    HemisphereSums sums;
};

// Sums over all surfels. They are whole numbers, so that they do not depend on the order of adding.
struct SurfelCensus {
    uint in_use;
    uint need;
    uint unlit;
};

SHARED_END

#endif
