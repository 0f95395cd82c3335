#version 460
#define TEAM_LOOKUP
#include "gi/surfels/lookup.glsl"

// clang-format off
readonly buffer Gaps { uint gaps[]; };
// clang-format on

// A tile with a hole has just had a surfel put somewhere in it.
vec4 last_resort(ivec2 pixel) {
    uvec2 tile = min(uvec2(vec2(pixel) / (params.radius * float(frame.size.y))), params.tiles - 1u);
    uint slot = gaps[tile.y * params.tiles.x + tile.x];
    return slot != NONE ? vec4(unpack_light(surfel_lights[slot]).irradiance, 1.0) : vec4(0.0);
}

#include "gi/gather/strays_main.glsl"
