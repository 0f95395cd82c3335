#version 460
// For the debugger: a line from the inspected toon pixel to each light's depth tap, green where it finds a rim.
#include "render/frame.glsl"
#include "render/overlay/overlay.glsl"
#include "render/toon/params.h"

layout(local_size_x = MAX_TOON_LIGHT_RECORDS) in;

// clang-format off
readonly buffer ToonRecordBlock { ToonRecord toon_record; };
// clang-format on

void main() {
    if (gl_LocalInvocationID.x >= toon_record.light_count) return;
    ToonLightRecord light = toon_record.lights[gl_LocalInvocationID.x];
    if (light.tap == vec2(-1.0)) return;
    vec3 tap = unproject(light.tap, toon_record.depth_m), color = traffic_light(light.rim_fade);
    debug_line(unproject(ray_position(frame.inspected), toon_record.depth_m), tap, color);
    debug_value(tap, light.rim_fade, color);
}
