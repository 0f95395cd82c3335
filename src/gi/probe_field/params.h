#ifndef LAMBENT_GI_PROBE_FIELD_PARAMS_H
#define LAMBENT_GI_PROBE_FIELD_PARAMS_H

#include "gi/gather/params.h"

SHARED_BEGIN

const uint CELL_CORNERS = 8u;
const uint PROBES_PER_CORNER = 2u;  // the second is placed where the first fails

// Who asked for a cell: a pixel, or a ray hit one or two bounces from one. Higher outranks lower.
const uint RANK_PIXEL = 3u;
const uint RANK_SHIFT = 30u;

struct FieldParams {
    uint slots;  // in each of the two tables; a power of two
    float finest_cell_m;
    float coarsest_level;
    float cell_per_view_height;  // the least size of a cell, over view_height_m
    float normal_bias;           // in cells, like the next
    float view_bias;
    float chebyshev_floor;
    float min_weight;
    float crush;
    float smoothing;
    uint rearranged;  // the latest frame in which instances came or went
    PacketBudget budget;
    BlockLayout blocks;
};

// A point that a cell lights.
struct Client {
    vec3 position;  // just clear of the surface
    uint normal;    // packed
};

// A cube of a clipmap that holds a surface in need of light.
struct FieldCell {
    ivec3 coords;
    uint level;
    uint ticket;  // the highest of this frame's marks: a rank, and who made it; 0 for none
    uint rank;
    uint marked;       // the frame
    uint last_marked;  // the time before that
    uint age;          // frames in which it was marked, since its links were last forgotten
    Client client;
    Client last_client;
};

// A cell's tie to one probe at one of its corners: slot | LINK_STRANDED | strength << LINK_STRENGTH_SHIFT.
// The strength, 0 to 255, is how often the cell's clients could see the probe.
const uint LINK_SLOT_MASK = 0x003fffffu;
const uint LINK_EXISTS = 0x00400000u;
const uint LINK_STRANDED = 0x00800000u;  // the latest client was served badly
const uint LINK_STRENGTH_SHIFT = 24u;

// Where a probe is. Its atlases are in a frame about the normal, so one texel is exact for its own surface.
struct ProbePose {
    vec3 position;
    uint normal;  // packed
};

// What else a lookup needs of a probe.
struct ProbeNote {
    vec3 correction;  // to the radiance about its normal; see smooth.comp
    uint clock;       // as in its Estimate
};

const uint BACKFACE_RAYS = 256u;

struct Probe {
    ivec3 vertex;
    uint level;
    uint ticket;        // while it waits to be placed: 1 + the corner that it is of the cell that places it
    uint used;          // frame << 2 | the best rank among its cells then; 0 until placed
    uint flat_surface;  // whether all its clients have faced its way
    uint backfaces;     // among the first BACKFACE_RAYS
    uint placed;        // the frame
    ProbePose pose;     // which census.comp copies to where lookups read it
    Estimate light;
};

// Why cells may have clients unlike their earlier ones: the camera has jumped, or has passed through a surface.
const uint CUT_JUMP = 1u;
const uint CUT_PASSAGE = 2u;

// Sums over all probes. They are whole numbers, so that they do not depend on the order of adding.
struct FieldCensus {
    uint probes;
    uint need;
    uint unlit[CELL_CORNERS];  // by the parity of their vertices
    uint cut;                  // CUT_*, or 0
};

SHARED_END

#endif
