#version 460
// Notes whether the camera has just passed through a surface, and so sees its cells from the other side.
#include "gi/probe_field/params.h"
#include "render/frame.glsl"

layout(local_size_x = 1) in;

// clang-format off
writeonly buffer Census { FieldCensus census; };
// clang-format on

void main() {
    vec3 from = frame.previous_view.position;
    if (!missed(trace(Ray(from, frame.view.position - from, 0.0, 1.0), TRACE_ANY, 0u))) census.cut = CUT_PASSAGE;
}
