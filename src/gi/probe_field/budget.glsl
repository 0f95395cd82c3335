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

uint parity_of(Probe probe) {
    return uint((probe.vertex.x & 1) | (probe.vertex.y & 1) << 1 | (probe.vertex.z & 1) << 2);
}

// A probe's claim on the budget: a floor, so that none sleeps; more while it is young, then by its noise; more while it
// lags; and less for each bounce between it and the picture. Probes out of use wait.
uint need_of(Probe probe) {
    if (!in_use(probe)) return 0u;
    uint youth = 56u * (YOUNG_RAYS - min(probe.traced, YOUNG_RAYS)) / YOUNG_RAYS;
    uint need = 4u + (youth > 0u ? 4u + youth : uint(4.0 * min(probe.noise, 4.0))) + uint(64.0 * abs(probe.lag));
    return max(need >> (RANK_PIXEL - (probe.used & 3u)), 1u);
}

#endif
