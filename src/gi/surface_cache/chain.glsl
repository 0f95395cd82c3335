// A cell's samples of this frame form a chain, in an order that depends on the GPU's scheduling.
#ifndef LAMBENT_GI_SURFACE_CACHE_CHAIN_GLSL
#define LAMBENT_GI_SURFACE_CACHE_CHAIN_GLSL

#define CACHE_WRITABLE
#include "gi/surface_cache/cache.glsl"

#define FOR_EACH_SAMPLE(i, first) for (uint i = (first); i != NONE; i = cache_bounces[i].next)

// The thread of a chain's last sample does its cell's work.
bool owns_chain(uint index) {
    return index < served_count() && cache_bounces[index].cell != NONE && cache_bounces[index].next == NONE;
}

// Terms that are whole numbers of a step have the same sum in any order. This is the step for terms up to `peak`.
vec3 exact_step(vec3 peak) {
    return max(peak / 8192.0, 1e-37);
}

#endif
