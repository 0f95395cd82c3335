#version 460
#define TEAM_LOOKUP
#include "gi/probe_field/lookup.glsl"

vec4 last_resort(ivec2 pixel) {
    return vec4(0.0);
}

#include "gi/gather/strays_main.glsl"
