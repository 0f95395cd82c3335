#version 460
#include "gi/surfels/lookup.glsl"

#include "gi/gather/strays_main.glsl"
