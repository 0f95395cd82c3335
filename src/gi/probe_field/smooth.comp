#version 460
// Shares light between neighbouring probes on one surface, as far as their differences look like noise. The result is
// kept apart from the history, as a correction to the light about the probe's normal, so the blur never compounds and
// fades as rays add up. One group does one probe, and each thread one of the 27 vertices about it.
#include "gi/probe_field/budget.glsl"
#include "gi/probe_field/sample.glsl"

const uint GROUP = 32u;
layout(local_size_x = GROUP) in;

shared vec4 partial_sums[GROUP];

// (weight * mean radiance about the probe's normal, weight).
vec4 share_of(uint neighbour, uint slot, Probe probe, vec3 own) {
    ProbePose here = poses[slot], there = poses[neighbour];
    mat3 own_frame = frame_around(unpack_direction(here.normal));
    mat3 other_frame = frame_around(unpack_direction(there.normal));
    Probe other = probes[neighbour];
    vec4 sums = irradiance_sums(neighbour, own_frame[2] * other_frame);
    if (sums.w <= 0.0 || !in_use(other)) return vec4(0.0);
    vec3 radiance = sums.rgb / sums.w;

    vec3 offset = (there.position - here.position) / cell_size_m(probe.level);
    float depth = length(offset) / MAX_DEPTH_CELLS;
    float surface = affinity(other_frame[2], offset, own_frame[2]);
    float sight = chebyshev_visibility(slot, offset * own_frame, depth) *
                  chebyshev_visibility(neighbour, -offset * other_frame, depth);
    // The same both ways round, so that light is moved but not made or lost.
    float tolerance = field.smoothing * length(vec2(standard_error(probe), standard_error(other)));
    float difference = luminance(radiance - own) / max(tolerance, 1e-30);
    return vec4(radiance, 1.0) * surface * surface * sight * exp(-difference * difference);
}

void main() {
    uint slot = updated_probes[gl_WorkGroupID.x], lane = gl_LocalInvocationID.x;
    Probe probe = probes[slot];
    vec4 sums = irradiance_sums(slot, vec3(0.0, 0.0, 1.0));
    vec3 own = sums.rgb / max(sums.w, 1e-20);

    vec4 sum = vec4(0.0);
    ivec3 vertex = probe.vertex + ivec3(lane % 3u, lane / 3u % 3u, lane / 9u) - 1;
    for (uint which = 0u; lane < 27u && which <= uint(ADAPTIVE_PLACEMENT); ++which) {
        uint neighbour = find_probe(probe_key(vertex, probe.level, which));
        if (neighbour != NONE && neighbour != slot) sum += share_of(neighbour, slot, probe, own);
    }
    sum = subgroupAdd(sum);
    if (subgroupElect()) partial_sums[gl_SubgroupID] = sum;
    barrier();
    if (lane != 0u) return;
    sum = vec4(own, 1.0);
    for (uint i = 0u; i < gl_NumSubgroups; ++i) sum += partial_sums[i];
    corrections[slot] = vec4(sum.rgb / sum.w - own, 0.0);
}
