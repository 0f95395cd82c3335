#version 460
#include "render/inspect/record.h"

LookupRecord lookup;

#include "gi/probe_field/field_debug/record.glsl"

#include "gi/probe_debug/audit.glsl"
