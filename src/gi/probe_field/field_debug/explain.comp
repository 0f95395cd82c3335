#version 460
#include "render/inspect/record.h"

shared LookupRecord lookup;

#include "gi/probe_field/field_debug/record.glsl"

#include "gi/probe_debug/explain.glsl"
