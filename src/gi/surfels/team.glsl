// Passes over the updated surfels give each a team of SURFEL_THREADS threads.
#ifndef LAMBENT_GI_SURFELS_TEAM_GLSL
#define LAMBENT_GI_SURFELS_TEAM_GLSL

#include "gi/gather/packets.glsl"
#include "gi/surfels/params.h"

layout(local_size_x = LIST_GROUP) in;

shared vec4 team_values[LIST_GROUP];

uint team_lane() {
    return gl_LocalInvocationID.x % SURFEL_THREADS;
}

// Teams past the end of the list get a run of no packets, so that they can still take part in sums.
PacketRun team_run() {
    uint index = gl_GlobalInvocationID.x / SURFEL_THREADS;
    if (index >= run_list.count) return PacketRun(0u, 0u, 0u);
    return packet_runs[index];
}

vec4 team_sum(vec4 value) {
    barrier();
    team_values[gl_LocalInvocationID.x] = value;
    barrier();
    vec4 sum = vec4(0.0);
    [[unroll]] for (uint i = 0u; i < SURFEL_THREADS; ++i) sum += team_values[gl_LocalInvocationID.x - team_lane() + i];
    return sum;
}

vec3 team_sum(vec3 value) {
    return team_sum(vec4(value, 0.0)).xyz;
}

#endif
