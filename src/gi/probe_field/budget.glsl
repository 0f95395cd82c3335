// How the frame's rays are shared among the probes.
#ifndef LAMBENT_GI_PROBE_FIELD_BUDGET_GLSL
#define LAMBENT_GI_PROBE_FIELD_BUDGET_GLSL

#define FIELD_WRITABLE
#include "gi/gather/packets.glsl"
#include "gi/probe_field/field.glsl"

// clang-format off
readonly buffer LastCensus { FieldCensus last_census; };
// clang-format on

uint parity_of(Probe probe) {
    return uint((probe.vertex.x & 1) | (probe.vertex.y & 1) << 1 | (probe.vertex.z & 1) << 2);
}

// Less for each bounce between it and the picture. Probes out of use wait.
uint need_of(Probe probe) {
    return in_use(probe) ? max(need_of(probe.light) >> (RANK_PIXEL - (probe.used & 3u)), 1u) : 0u;
}

#endif
