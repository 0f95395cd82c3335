// A gather's rays between the pass that traces them and the one that reads their light.
#ifndef LAMBENT_GI_GATHER_RAYS_GLSL
#define LAMBENT_GI_GATHER_RAYS_GLSL

#include "gi/gather/params.h"
#include "gi/surface_cache/cache.glsl"
#include "scene/sky.glsl"

// clang-format off
layout(std430) CACHE_ACCESS buffer GatherRays { GatherRay gather_rays[]; };
// clang-format on

// (radiance, weight). `direction` is the ray's in world space.
vec4 light_of(GatherRay ray, vec3 direction) {
    if (ray.cell == RAY_SKY) return vec4(capped_sky_radiance(direction), ray.weight);
    return is_lit(ray.cell) ? vec4(cache_cells[ray.cell].reflected, ray.weight) : vec4(0.0);
}

#endif
