#ifndef LAMBENT_RENDER_OVERLAY_PARAMS_H
#define LAMBENT_RENDER_OVERLAY_PARAMS_H

#include "gpu/shared.h"

SHARED_BEGIN

const uint OVERLAY_CAPACITY = 16384u;  // items in a frame; more are dropped

const uint OVERLAY_LINE = 0u;
const uint OVERLAY_SPHERE = 1u;
const uint OVERLAY_LABEL = 2u;  // text at a point of the world
const uint OVERLAY_PANEL = 3u;  // text on a dark ground, at (column, row, the panel's rows)

const uint OVERLAY_CHARACTERS = 12u;  // in one item

struct OverlayItem {
    uint kind;
    uint color;  // sRGB bytes, red lowest
    vec3 position;
    uvec3 detail;  // a line's end or a sphere's radius, as floats; or ASCII, first character lowest, ended by a 0
};

// A glyph is a byte for each row, top first, with its left pixel lowest.
const uint GLYPH_WIDTH = 7u;
const uint GLYPH_HEIGHT = 12u;

SHARED_END

#endif
