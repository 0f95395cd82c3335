// A reflection ray's path. A narrow lobe's hit is shaded as a pixel would be; a wide one's takes the cache's light.
#ifndef LAMBENT_GI_REFLECTIONS_FOLLOW_GLSL
#define LAMBENT_GI_REFLECTIONS_FOLLOW_GLSL

#include "gi/reflections/draw.glsl"
#include "gi/reflections/hit.glsl"
#include "gi/reflections/params.h"
#include "render/gloss.glsl"
#include "render/params.h"

layout(constant_id = 8) const uint AOV = AOV_COLOR;

const uint MAX_MIRRORS = 3u;
const Hit UNTRACED = Hit(-1.0, NONE, NONE, vec2(0.0));

LobeRay lobe_ray_along(Ray ray, vec3 normal, float roughness, vec3 view, float spread) {
    float alpha = ggx_alpha(roughness);
    return LobeRay(ray, normal, reflection_ray_density(normal, alpha, view, ray.direction), spread + 0.25 * alpha);
}

LobeRay lobe_ray(vec3 origin, vec3 normal, float roughness, vec3 view, vec2 u, uint seed, float spread) {
    vec3 direction = draw_direction(normal, ggx_alpha(roughness), view, u, seed);
    return lobe_ray_along(Ray(origin, direction, 0.0, FAR), normal, roughness, view, spread);
}

// (radiance, the length of the first ray), given that ray's hit or UNTRACED. `guess` stands in for the incoming light
// where the cache has none.
vec4 follow(LobeRay lobe, Hit hit, float roughness, vec3 guess, float visit_chance, Sampler numbers) {
    vec3 radiance = vec3(0.0), throughput = vec3(1.0);
    float first_m = 0.0, path_m = 0.0;
    uint rays = 0u, seed = hash(numbers.seed, numbers.index);
    for (uint mirror = 0u; mirror < MAX_MIRRORS; ++mirror) {
        // What the camera's surface reflects straight from a light is direct light.
        float direct = AOV == AOV_INDIRECT && mirror == 0u ? 0.0 : 1.0;
        if (hit.t < 0.0) hit = trace(lobe.ray, TRACE_CLOSEST, seed);
        ++rays;
        if (mirror == 0u) first_m = hit.t;
        if (missed(hit)) {
            radiance += throughput * (sky_along(lobe) * vec2(1.0, direct));
            break;
        }
        path_m += hit.t;
        Contact contact = contact_of(lobe.ray, hit);
        contact.normal = unpack_direction(pack_direction(contact.normal));  // as a request stores it
        int level = cache_level(contact.position, hit.t, cache.bounce_coarseness);
        if (random(seed) < visit_chance) {
            request_light(hit, contact, level, seed, 1u, pack_radiance(guess).xy);
            visit_chance = 0.0;
        }
        // The cache's own light will do if the lobe blurs its cells.
        bool shaded = mirror > 0u ||
                      (roughness < NARROW_ROUGHNESS &&
                       2.0 * roughness * roughness * hit.t < exp2(float(cache_level(contact.position, hit.t, 1.0))));
        if (!shaded && !(HAS_EMITTERS && triangles[triangle_of(hit).triangle].emitter != NONE)) {
            vec4 cached = read_cache(contact, hit.t, 4);
            radiance += cached.a > 0.0 ? cached.rgb : guess;
            break;
        }

        vec3 view = -lobe.ray.direction;
        Surface surface = surface_of(hit, contact, lobe.spread * path_m, false);
        Gloss next = Gloss(specular_albedo(surface, view), surface.roughness);
        // A metal's look is all in what it reflects, so the path goes on.
        bool onward =
            shaded && mirror + 1u < MAX_MIRRORS && surface.metallic > 0.5 && surface.roughness < NARROW_ROUGHNESS;
        vec3 incoming = cached_incoming(contact, level, seed, guess);
        vec3 matte = max(reflectance(surface, view) - (onward ? next.albedo : vec3(0.0)), 0.0);
        radiance += throughput *
                    (direct * emission_along(lobe, hit, surface) + matte * incoming +
                     direct_light(surface, contact, view, LightChoice(true, true, 2u, float(onward)), numbers, rays) *
                         vec2(1.0));
        if (!onward) break;
        throughput *= next.albedo;
        lobe = lobe_ray(contact.position, surface.normal, next.roughness, view, next_2d(numbers), seed, lobe.spread);
        hit = UNTRACED;
    }
    count_rays(rays);
    return vec4(radiance, first_m);
}

#endif
