#version 460
// Notes whether the camera has just passed through a surface, and so sees its cells from the other side.
#include "gi/probe_field/params.h"
#include "render/frame.glsl"
#include "scene/surface.glsl"

layout(local_size_x = 1) in;

// clang-format off
writeonly buffer Census { FieldCensus census; };
// clang-format on

void main() {
    vec3 from = frame.previous_view.position;
    Hit hit = trace(Ray(from, frame.view.position - from, 0.0, 1.0), TRACE_ANY | TRACE_CAMERA, 0u);
    // What moves may be carrying the camera, and link.comp does not wait for it in any case.
    if (!missed(hit) && motion_of(hit) == vec3(0.0)) census.cut = CUT_PASSAGE;
}
