#version 460
// Draws the recorded lookup: a yellow cross at the sample position; for each probe a sphere whose colour and size show
// its weight, and a line whose colour shows its Chebyshev visibility; a red cross where there is no probe.
#include "gi/probe_debug/params.h"
#include "render/frame.glsl"
#include "render/inspect/record.h"
#include "render/overlay/overlay.glsl"

layout(local_size_x = MAX_PROBE_RECORDS) in;

// clang-format off
uniform DebugBlock { ProbeDebugParams debug; };
readonly buffer LookupBlock { LookupRecord lookup_record; };
// clang-format on

void main() {
    uint i = gl_LocalInvocationID.x;
    if (i >= lookup_record.probe_count) return;
    vec3 center = lookup_record.sample_position;
    if (i == 0u) debug_cross(center, view_height_m(center) / 100.0, YELLOW);
    ProbeRecord probe = lookup_record.probes[i];
    float unit_m = debug.pixel_scale * probe.spacing_m;
    if (probe.slot == NONE) {
        debug_cross(probe.position, 0.12 * unit_m, RED);
        return;
    }
    // An even share of eight is yellow.
    debug_sphere(probe.position, unit_m * mix(0.05, 0.25, sqrt(probe.weight)), traffic_light(4.0 * probe.weight));
    debug_line(center, probe.position, traffic_light(probe.chebyshev));
    bool heaviest = probe.weight > 0.0 && frame.size.y >= 360u;
    for (uint other = 0u; other < lookup_record.probe_count; ++other)
        heaviest = heaviest && lookup_record.probes[other].weight <= probe.weight;
    if (heaviest) debug_value(probe.position, probe.weight, WHITE);
}
