// A pass over a short list gives each item a team of threads, because its time is that of its slowest thread.
// The whole group must take part in each sum and vote.
#ifndef LAMBENT_GI_GATHER_TEAM_GLSL
#define LAMBENT_GI_GATHER_TEAM_GLSL

#include "gi/gather/params.h"

layout(local_size_x = LIST_GROUP) in;

shared vec4 team_values[LIST_GROUP];
shared uint group_votes;

uint team_lane() {
    return gl_LocalInvocationID.x % TEAM_THREADS;
}

vec4 team_sum(vec4 value) {
    barrier();
    team_values[gl_LocalInvocationID.x] = value;
    barrier();
    vec4 sum = vec4(0.0);
    [[unroll]] for (uint i = 0u; i < TEAM_THREADS; ++i) sum += team_values[gl_LocalInvocationID.x - team_lane() + i];
    return sum;
}

vec3 team_sum(vec3 value) {
    return team_sum(vec4(value, 0.0)).xyz;
}

bool group_any(bool vote) {
    barrier();
    if (gl_LocalInvocationID.x == 0u) group_votes = 0u;
    barrier();
    if (vote) atomicOr(group_votes, 1u);
    barrier();
    return group_votes != 0u;
}

#endif
