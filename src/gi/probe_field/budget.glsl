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

// Of the mean luminance about the probe's normal. Stratified rays do somewhat better than this.
float standard_error(Probe probe) {
    if (probe.moments.z <= 0.0) return 0.0;
    float mean = probe.moments.y / probe.moments.x;
    return sqrt(max(probe.moments.w - mean * mean * probe.moments.z, 0.0)) / probe.moments.x;
}

// A probe's claim on the budget. Young probes catch up, and those out of use wait.
uint need_of(Probe probe) {
    return in_use(probe) ? 4u + 28u * (YOUNG_RAYS - min(probe.traced, YOUNG_RAYS)) / YOUNG_RAYS : 0u;
}

#endif
