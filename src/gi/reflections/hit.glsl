// The light that a reflection ray finds.
#ifndef LAMBENT_GI_REFLECTIONS_HIT_GLSL
#define LAMBENT_GI_REFLECTIONS_HIT_GLSL

#include "gi/surface_cache/cache.glsl"
#include "render/direct_light.glsl"

// Indirect irradiance over pi, or -1 if the cache has none. A point of the same surface up to half a cell away is asked
// first, which on average interpolates between cells; but not where a wall may come between.
vec3 cached_incoming(Contact contact, int level, uint seed) {
    vec3 jitter = frame_around(contact.normal) * vec3(random(seed) - 0.5, random(seed) - 0.5, 0.0);
    for (int coarser = level; coarser < level + 3; ++coarser) {
        CacheAddress address = cache_address(contact.position, contact.normal, coarser);
        uint slot = find_cache_cell(address);
        if (!knows_incoming(slot)) continue;
        uint nearby = find_cache_key(
            cache_address(contact.position + jitter * exp2(float(coarser)), contact.normal, coarser).key);
        bool open =
            slot == find_cache_key(address.key) && knows_incoming(nearby) && cache_cells[nearby].wall.normal == 0u;
        return cache_cells[open ? nearby : slot].incoming;
    }
    return vec3(-1.0);
}

// A ray drawn from a specular lobe.
struct LobeRay {
    Ray ray;
    vec3 normal;    // of the surface that it left
    float density;  // per steradian
    float spread;   // radians across its footprint
};

// Emitters and the sky's excess are shared with direct_light(), by multiple importance sampling.
float emitter_share(LobeRay lobe, float light_density) {
    return power_heuristic(lobe.density, light_density);
}

// (the part under the cap, the excess).
mat2x3 sky_along(LobeRay lobe) {
    vec3 direction = lobe.ray.direction, radiance = sky_radiance(direction);
    float cell = luminance(sky_cell_radiance(direction)), capped = cell > scene.sky.cap ? scene.sky.cap / cell : 1.0;
    return mat2x3(radiance * capped, radiance * ((1.0 - capped) * emitter_share(lobe, sky_excess_density(direction))));
}

vec3 emission_along(LobeRay lobe, Hit hit, Surface surface) {
    if (!HAS_EMITTERS || surface.emitter == NONE || surface.emission == vec3(0.0)) return surface.emission;
    return surface.emission * emitter_share(lobe, light_tree_density(emitters[surface.emitter], lobe.ray.origin,
                                                                     lobe.normal, lobe.ray.direction * hit.t));
}

#endif
