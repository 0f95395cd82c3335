#ifndef LAMBENT_GI_PATH_BOUNCE_GLSL
#define LAMBENT_GI_PATH_BOUNCE_GLSL

#include "gi/surface_cache/cache.glsl"
#include "render/gbuffer.glsl"
#include "scene/sky.glsl"

uniform usampler2D last_irradiance;

Ray bounce_ray(vec3 origin, vec3 normal, vec2 u) {
    return Ray(origin, frame_around(normal) * sample_cosine(u), 0.0, FAR);
}

// One sample of the irradiance, or `fallback` if the ray ends where the cache is unlit.
vec3 sample_irradiance(Ray ray, uint seed, vec3 fallback) {
    Hit hit = trace(ray, TRACE_CLOSEST, seed);
    if (missed(hit)) return PI * capped_sky_radiance(ray.direction);
    vec4 cached = read_cache(contact_of(ray, hit), hit.t, 3);
    return cached.a > 0.0 ? PI * cached.rgb : fallback;
}

#endif
