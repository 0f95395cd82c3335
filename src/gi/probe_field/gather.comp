#version 460
#include "gi/probe_field/lookup.glsl"

#include "gi/gather/blocks_main.glsl"
