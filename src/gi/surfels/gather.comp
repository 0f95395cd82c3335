#version 460
#include "gi/surfels/lookup.glsl"

#include "gi/gather/blocks_main.glsl"
