// The light that a reflection ray finds.
#ifndef LAMBENT_GI_REFLECTIONS_HIT_GLSL
#define LAMBENT_GI_REFLECTIONS_HIT_GLSL

#include "gi/surface_cache/cache.glsl"
#include "render/direct_light.glsl"

const float TRUSTED_SAMPLES = 32.0;

// Indirect irradiance over pi. A point of the same surface up to half a cell away is asked first, which on average
// interpolates between cells; but not where a wall may come between. A cell with few samples would show as a blotch, so
// coarser ones make up the rest. With none at all, it is `guess`.
vec3 cached_incoming(Contact contact, int level, uint seed, vec3 guess) {
    vec4 sum = vec4(0.0);
    vec3 jitter = frame_around(contact.normal) * vec3(random(seed) - 0.5, random(seed) - 0.5, 0.0);
    for (int coarser = level; coarser < level + 3 && sum.w < TRUSTED_SAMPLES; ++coarser) {
        CacheAddress address = cache_address(contact.position, contact.normal, coarser);
        uint slot = find_cache_cell(address);
        if (!knows_incoming(slot)) continue;
        uint nearby = find_cache_key(
            cache_address(contact.position + jitter * exp2(float(coarser)), contact.normal, coarser).key);
        bool open =
            slot == find_cache_key(address.key) && knows_incoming(nearby) && cache_cells[nearby].wall.normal == 0u;
        if (open) slot = nearby;
        sum += vec4(cache_cells[slot].incoming, 1.0) * min(cache_cells[slot].incoming_weight, TRUSTED_SAMPLES - sum.w);
    }
    return sum.w > 0.0 ? sum.rgb / sum.w : guess;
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
