// How the terms of one lookup are shared among threads: by a team, if the kernel defines TEAM_LOOKUP first.
#ifndef LAMBENT_GI_GATHER_LOOKUP_SHARE_GLSL
#define LAMBENT_GI_GATHER_LOOKUP_SHARE_GLSL

#ifdef TEAM_LOOKUP
#include "gi/gather/team.glsl"

const uint LOOKUP_THREADS = TEAM_THREADS;
#define lookup_lane team_lane
#define lookup_sum team_sum
#else
const uint LOOKUP_THREADS = 1u;
#define lookup_lane() 0u
#define lookup_sum(value) (value)
#endif

#endif
