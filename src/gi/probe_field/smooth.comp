#version 460
// Pools each probe with its neighbours on the same surface. One group does one probe, and each thread one of the 27
// vertices about it.
//
// Light is shared as far as the differences look like noise. The result is kept apart from the history, as a correction
// to the light about the probe's normal, so the blur never compounds and fades as rays add up.
// The pool also has enough recent rays to tell a change from noise, which one probe has not.
#include "gi/probe_field/budget.glsl"
#include "gi/probe_field/sample.glsl"
#include "render/history/lag.glsl"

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
    if (min(sums.w, min(other.moments.z, other.recent.z)) < 1e-12 || !in_use(other)) return seen;

    vec3 offset = (there.position - here.position) / cell_size_m(other.level);
    float depth = length(offset) / MAX_DEPTH_CELLS;
    float surface = affinity(other_frame[2], offset, own_frame[2]);
    float sight = chebyshev_visibility(slot, offset * own_frame, depth) *
                  chebyshev_visibility(neighbour, -offset * other_frame, depth);
    return Neighbour(surface * surface * sight * freshness(other.clock), sums.rgb / sums.w, other.moments,
                     other.recent);
}

// The variance of a mean, over that of one ray.
float variance_share(vec4 moments) {
    return moments.z / (moments.x * moments.x);
}

void main() {
    uint slot = updated_probes[gl_WorkGroupID.x], lane = gl_LocalInvocationID.x;
    Probe probe = probes[slot];
    ivec3 vertex = probe.vertex + ivec3(lane % 3u, lane / 3u % 3u, lane / 9u) - 1;
    Neighbour neighbours[PROBES_PER_CORNER];
    vec4 spread = vec4(0.0);  // the weighted sums of one ray's variance, of the mean, and of 1
    [[unroll]] for (uint which = 0u; which < PROBES_PER_CORNER; ++which) {
        Neighbour other = look_at(lane < 27u ? find_probe(probe_key(vertex, probe.level, which)) : NONE, slot);
        float error = standard_error(other.moments);
        spread += other.weight *
                  vec4(error * error / variance_share(other.moments), other.moments.y / other.moments.x, 1.0, 0.0);
        neighbours[which] = other;
    }
    // A few rays that all miss a small light show no variance of their own, so the pool's stands for all.
    spread = group_sum(spread);
    float ray_variance = spread.x / max(spread.z, 1e-20);

    vec4 sums = irradiance_sums(slot, vec3(0.0, 0.0, 1.0));
    vec3 own = sums.rgb / max(sums.w, 1e-20);
    float own_share = probe.moments.x > 0.0 ? variance_share(probe.moments) : 1.0;
    vec4 light = vec4(0.0), change = vec4(0.0);
    [[unroll]] for (uint which = 0u; which < PROBES_PER_CORNER; ++which) {
        Neighbour other = neighbours[which];
        // The same both ways round, so that light is moved but not made or lost.
        float tolerance = field.smoothing * sqrt(ray_variance * (own_share + variance_share(other.moments)));
        float difference = luminance(other.radiance - own) / max(tolerance, 1e-30);
        light += vec4(other.radiance, 1.0) * other.weight * exp(-difference * difference);

        float mean = other.moments.y / other.moments.x, recent = other.recent.y / other.recent.x;
        float error = standard_error(other.recent);
        float variance = max(error * error, ray_variance * variance_share(other.recent));
        change += other.weight * vec4(recent - mean, recent + mean, other.weight * variance, 0.0);
    }
    light = group_sum(light);
    change = group_sum(change);
    if (lane != 0u) return;
    vec3 correction = field.smoothing > 0.0 && light.w > 0.0 ? light.rgb / light.w - own : vec3(0.0);
    notes[slot] = ProbeNote(correction, history.ticks);
    probes[slot].lag = frame.watchful != 0u ? sign(change.x) * significant_change(change.xyz) : 0.0;
    probes[slot].noise = sqrt(ray_variance) * spread.z / max(spread.y, 1e-30);
}
