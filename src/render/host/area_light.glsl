// The direct light that is in no host's list of lights: from emissive surfaces, and the sky's excess. A pass that
// includes this uses without_lamps().
#ifndef LAMBENT_RENDER_HOST_AREA_LIGHT_GLSL
#define LAMBENT_RENDER_HOST_AREA_LIGHT_GLSL

#include "render/direct_light.glsl"
#include "render/frame.glsl"

const uint AREA_CANDIDATES = 4u;

// One sample of the radiance reflected towards `view`.
vec3 area_light(Surface surface, vec3 position, vec3 view, bool sky, float traced, inout Sampler numbers) {
    uint rays = 0u;
    mat2x3 light = direct_light(surface, Contact(position, surface.normal, 0.0), view,
                                LightChoice(false, sky, AREA_CANDIDATES, traced), numbers, rays);
    count_rays(rays);
    return light * vec2(1.0);
}

vec3 area_irradiance(vec3 position, vec3 normal, bool sky, inout Sampler numbers) {
    Surface white = Surface(normal, vec3(1.0), vec3(0.0), 0.0, 1.0, 0.0, NONE);
    return PI * area_light(white, position, normal, sky, 0.0, numbers);
}

#endif
