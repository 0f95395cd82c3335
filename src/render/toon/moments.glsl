// Sums of light over directions. For kernels whose groups have PROBE_GROUP threads.
#ifndef LAMBENT_RENDER_TOON_MOMENTS_GLSL
#define LAMBENT_RENDER_TOON_MOMENTS_GLSL

#include "render/toon/params.h"

const Moments NO_MOMENTS = Moments(vec3(0.0), mat3(0.0));
const ProbeSums NO_SUMS = ProbeSums(NO_MOMENTS, NO_MOMENTS, 0.0);

void add_light(inout Moments sum, vec3 direction, vec3 light) {
    sum = Moments(sum.fluence + light, sum.flux + outerProduct(direction, light));
}

Moments add_scaled(Moments a, Moments b, float scale) {
    return Moments(a.fluence + b.fluence * scale, a.flux + b.flux * scale);
}

ProbeSums add_scaled(ProbeSums a, ProbeSums b, float scale) {
    return ProbeSums(add_scaled(a.pooled, b.pooled, scale), add_scaled(a.bounced, b.bounced, scale),
                     a.paths + b.paths * scale);
}

Moments subgroup_sum(Moments own) {
    return Moments(subgroupAdd(own.fluence),
                   mat3(subgroupAdd(own.flux[0]), subgroupAdd(own.flux[1]), subgroupAdd(own.flux[2])));
}

shared ProbeSums subgroup_sums[PROBE_GROUP];

// Every thread of the group must call it.
ProbeSums group_sum(ProbeSums own) {
    own = ProbeSums(subgroup_sum(own.pooled), subgroup_sum(own.bounced), subgroupAdd(own.paths));
    if (subgroupElect()) subgroup_sums[gl_SubgroupID] = own;
    barrier();
    ProbeSums sum = NO_SUMS;
    for (uint i = 0u; i < gl_NumSubgroups; ++i) sum = add_scaled(sum, subgroup_sums[i], 1.0);
    return sum;
}

#endif
