// How the frame's rays are shared among the probes.
#ifndef LAMBENT_GI_PROBE_FIELD_BUDGET_GLSL
#define LAMBENT_GI_PROBE_FIELD_BUDGET_GLSL

#define FIELD_WRITABLE
#include "gi/probe_field/field.glsl"

// clang-format off
buffer Census { FieldCensus census; };
readonly buffer LastCensus { FieldCensus last_census; };
buffer Packets { WorkList packet_list; ProbePacket packets[]; };
buffer Updated { WorkList updated; uint updated_probes[]; };
layout(std430) buffer ProbeRays { ProbeRay probe_rays[]; };
// clang-format on

uint frames_unused(Probe probe) {
    return (frame.index << 2u) - (probe.used & ~3u) >> 2u;
}

// A probe's claim on the budget. Young probes catch up, and those out of use wait.
uint need_of(Probe probe) {
    const uint active_frames = 4u, young_rays = 512u;
    if (probe.used == 0u || frames_unused(probe) >= active_frames) return 0u;
    return 4u + 28u * (young_rays - min(probe.traced, young_rays)) / young_rays;
}

#endif
