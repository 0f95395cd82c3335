#ifndef LAMBENT_GI_GATHER_TRACE_GLSL
#define LAMBENT_GI_GATHER_TRACE_GLSL

#define CACHE_WRITABLE
#include "gi/gather/rays.glsl"

// The dark inside of something that is passing over a ray's origin must not stay in a history.
bool is_swallowed(Ray ray, Hit hit) {
    return scene.in_motion != 0u && dot(front_of(triangle_of(hit)), ray.direction) > 0.0 && motion_of(hit) != vec3(0.0);
}

// Traces into the surface cache. `aim` is (direction, weight), and `guess` the mean radiance about the origin so far.
// `kept` says that the origin outlives this frame.
GatherRay trace_into_cache(vec3 origin, vec4 aim, uint seed, vec3 guess, bool kept) {
    GatherRay result = GatherRay(pack_direction(aim.xyz), aim.w, FAR, NONE);
    if (aim.w == 0.0) return result;
    Ray ray = Ray(origin, aim.xyz, 0.0, FAR);
    Hit hit = trace(ray, TRACE_CLOSEST, seed);
    count_rays(1u);
    result.distance_m = hit.t;
    if (missed(hit)) {
        result.cell = RAY_SKY;
    } else if (!kept || !is_swallowed(ray, hit)) {
        result.cell = visit_cache(ray, hit, seed, 1u, guess);
    }
    return result;
}

#endif
