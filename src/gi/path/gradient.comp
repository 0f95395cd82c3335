#version 460
// Temporal gradients of the indirect irradiance.
#include "gi/path/bounce.glsl"

const bool REPEATABLE = false;  // the cache changes a little in every frame

vec3 sample_signal(vec3 position, vec3 normal, uint seed) {
    count_rays(1u);
    return sample_irradiance(bounce_ray(position, normal, vec2(random(seed), random(seed))), seed, vec3(0.0));
}

#include "render/denoise/gradient.glsl"
