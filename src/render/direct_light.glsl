// Light that arrives straight from suns, lamps and emitters, for the real-time methods.
#ifndef LAMBENT_RENDER_DIRECT_LIGHT_GLSL
#define LAMBENT_RENDER_DIRECT_LIGHT_GLSL

#include "scene/lights.glsl"
#include "scene/panes.glsl"

// Keeps one of several light samples, in proportion to what each would add if nothing shadowed it
// (Talbot, Cline and Egbert 2005, "Importance Resampling for Global Illumination").
struct LightReservoir {
    vec3 direction;
    float distance_m;
    vec3 tint;    // the kept sample's reflected light, over its luminance
    float total;  // luminance of all samples
    float choice;
};

void consider(inout LightReservoir reservoir, LightSample light, vec3 reflected, Contact contact) {
    float weight = luminance(reflected * light.value);
    if (!(weight > 0.0) || dot(light.direction, contact.normal) <= 0.0) return;
    reservoir.total += weight;
    if (choose(weight / reservoir.total, reservoir.choice) < 0.0) return;
    reservoir.direction = light.direction;
    reservoir.distance_m = light.distance_m;
    reservoir.tint = reflected * light.value / weight;
}

struct LightChoice {
    bool suns;
    bool sky;         // its excess
    uint candidates;  // among lamps and emitters
    float traced;     // the share of the specular lobe in which reflection rays find emitters and the sky too
};

const uint FAR_LIGHT = 0u, NEAR_LIGHT = 1u;

// Radiance reflected towards `view`, by at most two shadow rays however many lights there are: one for the distant
// lights and one for the rest. They do not share a ray, because a sun would win it even indoors.
mat2x3 direct_light(Surface surface, Contact contact, vec3 view, LightChoice choice, inout Sampler numbers,
                    inout uint rays) {
    mat2x3 sum = mat2x3(0.0);
    for (uint local = choice.suns || choice.sky ? FAR_LIGHT : NEAR_LIGHT; local <= uint(HAS_LAMPS || HAS_EMITTERS);
         ++local) {
        vec2 choices = next_2d(numbers), u = next_2d(numbers);
        LightReservoir reservoir = LightReservoir(vec3(0.0), 0.0, vec3(0.0), 0.0, choices.x);
        uint count = local != 0u ? (light_nodes[0].child < LIGHT_LAMP ? choice.candidates : 1u) : 1u + uint(choice.sky);
        for (uint i = 0u; i < count; ++i) {
            LightSample light;
            if ((HAS_LAMPS || HAS_EMITTERS) && local != 0u) {
                light = sample_light_tree(contact.position, surface.normal, (float(i) + choices.y) / float(count), u);
                light.value /= float(count);
            } else {
                light = i != 0u ? sample_sky_light(u) : choice.suns ? sample_suns(u) : NO_LIGHT;
            }
            float density = reflection_ray_density(surface.normal, ggx_alpha(surface.roughness), view, light.direction);
            float share = mix(1.0, power_heuristic(light.density, density), choice.traced);
            consider(reservoir, light, reflect_parts(surface, view, light.direction) * vec2(1.0, share), contact);
        }
        if (reservoir.total == 0.0) continue;
        ++rays;
        if (visible(contact.position, reservoir.direction, reservoir.distance_m, hash(numbers.seed, numbers.index))) {
            sum[local] =
                reservoir.tint * reservoir.total *
                pane_transmittance(Ray(contact.position, reservoir.direction, 0.0, reservoir.distance_m), TRACE_SHADOW);
        }
    }
    return sum;
}

#endif
