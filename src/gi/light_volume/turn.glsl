// The probes that this frame updates.
#ifndef LAMBENT_GI_LIGHT_VOLUME_TURN_GLSL
#define LAMBENT_GI_LIGHT_VOLUME_TURN_GLSL

#include "gi/light_volume/params.h"
#include "render/frame.glsl"

// clang-format off
layout(push_constant, scalar) uniform Push { VolumeTurn turn; };
// clang-format on

struct VolumeProbe {
    uint index;
    ivec3 cell;
    vec3 position;
    float spacing_m;
};

VolumeProbe probe_of_turn(uint number) {
    uint index = turn.first + number * turn.period, side = lmb_volume.side, cascade = index / (side * side * side);
    // Of the cells that wrap to this index, the one that is near the camera.
    ivec3 lowest = ivec3(floor(lmb_grid(vec3(0.0), cascade))) + 1 - int(side / 2u);
    ivec3 cell = lowest + ((ivec3(index / uvec3(1u, side, side * side)) - lowest) & int(side - 1u));
    float spacing_m = lmb_spacing_m(cascade);
    return VolumeProbe(index, cell, (vec3(cell) - LMB_GRID_SHIFT) * spacing_m - frame.grid_origin, spacing_m);
}

// `within` is a place in the texel.
vec3 octahedron_at(uint texel, vec2 within) {
    const uint side = uint(LMB_WALL_SIDE);
    return lmb_octahedron((vec2(texel % side, texel / side) + within) / float(side));
}

#endif
