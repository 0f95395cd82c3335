#version 460
#include "gi/probe_field/lookup.glsl"

#include "gi/gather/strays_main.glsl"
