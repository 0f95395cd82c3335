#version 460
// Temporal gradients of the light from lamps and emitters.
#include "render/direct_light.glsl"

const bool REPEATABLE = true;

vec3 sample_signal(vec3 position, vec3 normal, uint seed) {
    Sampler numbers = Sampler(0u, seed);
    uint rays = 0u;
    Surface white = Surface(normal, vec3(1.0), vec3(0.0), 0.0, 1.0, 0.0, NONE);
    return direct_light(white, Contact(position, normal, 0.0), normal, LightChoice(false, false, 1u, 0.0), numbers,
                        rays)[NEAR_LIGHT];
}

#include "render/denoise/gradient.glsl"
