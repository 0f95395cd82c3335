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

// Columns: (weight * radiance, weight); the sums for significant_change; (deviation of one ray, mean).
#define Pool mat3x4

shared Pool partial_sums[GROUP];

Pool share_of(uint neighbour, uint slot, vec4 own_moments, vec3 own) {
    ProbePose here = poses[slot], there = poses[neighbour];
    mat3 own_frame = frame_around(unpack_direction(here.normal));
    mat3 other_frame = frame_around(unpack_direction(there.normal));
    Probe other = probes[neighbour];
    vec4 sums = irradiance_sums(neighbour, own_frame[2] * other_frame);
    if (sums.w <= 0.0 || other.recent.x <= 0.0 || !in_use(other)) return Pool(0.0);
    vec3 radiance = sums.rgb / sums.w;

    vec3 offset = (there.position - here.position) / cell_size_m(other.level);
    float depth = length(offset) / MAX_DEPTH_CELLS;
    float surface = affinity(other_frame[2], offset, own_frame[2]);
    float weight = surface * surface * chebyshev_visibility(slot, offset * own_frame, depth) *
                   chebyshev_visibility(neighbour, -offset * other_frame, depth);

    // The same both ways round, so that light is moved but not made or lost.
    float error = standard_error(other.moments);
    float difference =
        luminance(radiance - own) / max(field.smoothing * length(vec2(standard_error(own_moments), error)), 1e-30);
    float shared_weight = neighbour == slot       ? 1.0
                          : field.smoothing > 0.0 ? weight * exp(-difference * difference)
                                                  : 0.0;

    float mean = other.moments.y / other.moments.x, recent = other.recent.y / other.recent.x;
    float deviation = error * other.moments.x * inversesqrt(max(other.moments.z, 1e-30));
    // A few rays that all miss a small light have no variance of their own, so the long run's counts too.
    float recent_error = max(standard_error(other.recent), deviation * sqrt(other.recent.z) / other.recent.x);
    return Pool(vec4(radiance, 1.0) * shared_weight,
                vec4(recent - mean, recent + mean, weight * recent_error * recent_error, 0.0) * weight,
                vec4(deviation, mean, 0.0, 0.0) * weight);
}

void main() {
    uint slot = updated_probes[gl_WorkGroupID.x], lane = gl_LocalInvocationID.x;
    vec4 sums = irradiance_sums(slot, vec3(0.0, 0.0, 1.0));
    vec3 own = sums.rgb / max(sums.w, 1e-20);

    Pool pool = Pool(0.0);
    ivec3 vertex = probes[slot].vertex + ivec3(lane % 3u, lane / 3u % 3u, lane / 9u) - 1;
    for (uint which = 0u; lane < 27u && which <= uint(ADAPTIVE_PLACEMENT); ++which) {
        uint neighbour = find_probe(probe_key(vertex, probes[slot].level, which));
        if (neighbour != NONE) pool += share_of(neighbour, slot, probes[slot].moments, own);
    }
    pool = Pool(subgroupAdd(pool[0]), subgroupAdd(pool[1]), subgroupAdd(pool[2]));
    if (subgroupElect()) partial_sums[gl_SubgroupID] = pool;
    barrier();
    if (lane != 0u) return;
    pool = Pool(0.0);
    for (uint i = 0u; i < gl_NumSubgroups; ++i) pool += partial_sums[i];
    corrections[slot] = vec4(pool[0].w > 0.0 ? pool[0].rgb / pool[0].w - own : vec3(0.0), 0.0);
    probes[slot].lag = frame.watchful != 0u ? sign(pool[1].x) * significant_change(pool[1].xyz) : 0.0;
    probes[slot].noise = pool[2].x / max(pool[2].y, 1e-30);
}
