#ifndef LAMBENT_GI_REFLECTIONS_DRAW_GLSL
#define LAMBENT_GI_REFLECTIONS_DRAW_GLSL

#include "scene/brdf.glsl"

const uint MAX_DRAWS = 6u;

// Distributed as the lobe times the cosine, by rejection, so that samples need no weights.
vec3 draw_direction(vec3 normal, float alpha, vec3 view, vec2 u, uint seed) {
    vec3 direction = reflect(-view, normal);
    for (uint i = 0u; !is_mirror(alpha) && i < MAX_DRAWS; ++i) {
        vec3 drawn = sample_lobe(normal, alpha, view, u);
        float weight = lobe_weight(max(dot(normal, view), 1e-4), max(dot(normal, drawn), 0.0), alpha);
        if (weight > 0.0) direction = drawn;
        if (random(seed) < weight) break;
        u = vec2(random(seed), random(seed));
    }
    return direction;
}

#endif
