// The one way that kernels meet geometry:
//
//     Hit trace(Ray ray, uint flags, uint seed)
//
// The flags are in ray.glsl. Blended surfaces stop a ray with the probability of their alpha, decided by `seed`.
#ifndef LAMBENT_SCENE_TRACE_GLSL
#define LAMBENT_SCENE_TRACE_GLSL

// The build compiles each kernel that traces a second time, with RAY_QUERY defined.
#ifdef RAY_QUERY
#include "scene/query/trace.glsl"
#else
#include "scene/trace_tree.glsl"
#endif

bool missed(Hit hit) {
    return hit.leaf == NONE;
}

bool visible(vec3 origin, vec3 direction, float distance_m, uint seed) {
    return missed(trace(Ray(origin, direction, 0.0, distance_m), TRACE_ANY | TRACE_SHADOW | TRACE_PAST_PANES, seed));
}

#endif
