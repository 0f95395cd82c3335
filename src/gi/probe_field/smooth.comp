#version 460
// Pools each probe with its neighbours on the same surface. One group does one probe, and each thread one of the 27
// vertices about it.
//
// Light is shared as far as the differences look like noise. The result is kept apart from the history, as a correction
// to the light about the probe's normal, so the blur never compounds and fades as rays add up.
#include "gi/probe_field/budget.glsl"
#include "gi/probe_field/sample.glsl"

const uint GROUP = 32u;
layout(local_size_x = GROUP) in;

shared vec4 partial_sums[GROUP];

vec4 group_sum(vec4 value) {
    value = subgroupAdd(value);
    barrier();
    if (subgroupElect()) partial_sums[gl_SubgroupID] = value;
    barrier();
    vec4 sum = vec4(0.0);
    for (uint i = 0u; i < gl_NumSubgroups; ++i) sum += partial_sums[i];
    return sum;
}

struct Neighbour {
    float weight;   // how surely it is on the same surface, and up to date; 0 if there is none
    vec3 radiance;  // about the normal of the probe in the middle
    vec4 moments;
    vec4 recent;
};

Neighbour look_at(uint neighbour, uint slot) {
    Neighbour seen = Neighbour(0.0, vec3(0.0), vec4(1.0, 0.0, 1.0, 0.0), vec4(1.0, 0.0, 1.0, 0.0));
    if (neighbour == NONE) return seen;
    ProbePose here = poses[slot], there = poses[neighbour];
    mat3 own_frame = frame_around(unpack_direction(here.normal));
    mat3 other_frame = frame_around(unpack_direction(there.normal));
    Probe other = probes[neighbour];
    vec4 sums = irradiance_sums(neighbour, own_frame[2] * other_frame);
    if (sums.w < 1e-12 || !can_pool(other.light) || !in_use(other)) return seen;

    vec3 offset = (there.position - here.position) / cell_size_m(other.level);
    float depth = length(offset) / MAX_DEPTH_CELLS;
    float surface = affinity(other_frame[2], offset, own_frame[2]);
    float sight = chebyshev_visibility(slot, offset * own_frame, depth) *
                  chebyshev_visibility(neighbour, -offset * other_frame, depth);
    return Neighbour(surface * surface * sight * freshness(other.light.clock), sums.rgb / sums.w, other.light.moments,
                     other.light.recent);
}

void main() {
    uint slot = packet_runs[gl_WorkGroupID.x].slot, lane = gl_LocalInvocationID.x;
    Probe probe = probes[slot];
    ivec3 vertex = probe.vertex + ivec3(lane % 3u, lane / 3u % 3u, lane / 9u) - 1;
    Neighbour neighbours[PROBES_PER_CORNER];
    vec3 spread = vec3(0.0);
    [[unroll]] for (uint which = 0u; which < PROBES_PER_CORNER; ++which) {
        neighbours[which] = look_at(lane < 27u ? find_probe(probe_key(vertex, probe.level, which)) : NONE, slot);
        spread += spread_term(neighbours[which].weight, neighbours[which].moments);
    }
    spread = group_sum(vec4(spread, 0.0)).xyz;

    vec4 sums = irradiance_sums(slot, vec3(0.0, 0.0, 1.0)), light = vec4(0.0);
    vec3 own = sums.rgb / max(sums.w, 1e-20), change = vec3(0.0);
    [[unroll]] for (uint which = 0u; which < PROBES_PER_CORNER; ++which) {
        Neighbour other = neighbours[which];
        light += vec4(other.radiance, 1.0) * other.weight *
                 agreement(other.radiance - own, probe.light.moments, other.moments, spread, field.smoothing);
        change += change_term(other.weight, other.moments, other.recent, spread);
    }
    light = group_sum(light);
    change = group_sum(vec4(change, 0.0)).xyz;
    if (lane != 0u) return;
    vec3 correction = field.smoothing > 0.0 && light.w > 0.0 ? light.rgb / light.w - own : vec3(0.0);
    notes[slot] = ProbeNote(correction, history.ticks);
    probes[slot].light.lag = lag_of(change);
    probes[slot].light.noise = relative_noise(spread);
}
