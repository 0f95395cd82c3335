#version 460
#include "render/inspect/record.h"

LookupRecord lookup;

#include "gi/screen_probes/screen_debug/record.glsl"

#include "gi/probe_debug/audit.glsl"
