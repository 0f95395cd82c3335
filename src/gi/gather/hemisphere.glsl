// Irradiance about one normal from guided rays, for screen probes and surfels.
#ifndef LAMBENT_GI_GATHER_HEMISPHERE_GLSL
#define LAMBENT_GI_GATHER_HEMISPHERE_GLSL

#include "gi/gather/params.h"
#include "gpu/directions.glsl"

const HemisphereSums NO_RAYS = HemisphereSums(vec4(0.0), vec3(0.0), vec3(0.0), vec4(0.0));

// `kept` is a factor on weights (x) and on weighted light (y).
HemisphereSums scaled(HemisphereSums sums, vec2 kept) {
    return HemisphereSums(sums.light * kept.yyyx, sums.moment * kept.y, sums.spread * kept.x, sums.guide * kept.y);
}

void add(inout HemisphereSums sums, HemisphereSums more) {
    sums = HemisphereSums(sums.light + more.light, sums.moment + more.moment, sums.spread + more.spread,
                          sums.guide + more.guide);
}

// `light` is (radiance, weight), and `usual` the mean luminance so far.
void add_ray(inout HemisphereSums sums, vec3 normal, vec3 direction, vec4 light, float usual) {
    // The floor bounds the variance of the gradient, at the cost of light near the horizon.
    vec3 lever = direction * (light.w / max(dot(normal, direction), 0.2));
    float value = luminance(light.rgb);
    add(sums, HemisphereSums(vec4(light.rgb, 1.0) * light.w, lever * value, lever,
                             vec4(direction, 1.0) * (light.w * max(value - 2.0 * usual, 0.0))));
}

// Irradiance over pi. Dividing by the sum of the weights makes uniform light exact from the first ray.
vec3 mean_radiance(HemisphereSums sums) {
    return sums.light.rgb / max(sums.light.w, 1e-20);
}

// g, such that a nearby normal n gets 1 + g . n times the irradiance (Ward and Heckbert 1992, "Irradiance Gradients").
vec3 rotation_gradient(HemisphereSums sums, vec3 normal) {
    float total = luminance(sums.light.rgb);
    if (!(total > 0.0)) return vec3(0.0);
    vec3 gradient = sums.moment / total - sums.spread / sums.light.w;
    return gradient - normal * dot(gradient, normal);
}

float rotation_factor(vec3 gradient, vec3 normal) {
    return max(1.0 + dot(gradient, normal), 0.1);
}

// A cone about the bright light that earlier rays found, and the share of rays to send into it.
struct Guide {
    vec3 axis;
    float versine;
    float share;
};

// `guide` is HemisphereSums::guide over the sum of the weighted luminance. The result is rounded, so that rounding
// errors in the light cannot move a ray.
Guide guide_from(vec4 guide) {
    float focus = round(32.0 * length(guide.xyz) / max(guide.w, 1e-20)) / 32.0;
    // A uniform cone whose mean direction is this long has a versine of 2 (1 - focus). The margin lets it grow.
    return Guide(normalize_or(round(64.0 * normalize_or(guide.xyz, vec3(0.0))), vec3(0.0, 0.0, 1.0)),
                 min(2.5 * (1.0 - focus) + 0.04, 2.0),
                 round(5.0 * min(guide.w, 1.0) * smoothstep(0.6, 0.85, focus)) / 8.0);
}

// (direction, weight). The weight is the cosine's density over the mixture's; below the horizon it is 0.
vec4 guided_direction(Guide guide, vec3 normal, vec2 u) {
    vec3 direction = u.y < guide.share
                         ? frame_around(guide.axis) * sample_cone(vec2(u.x, u.y / guide.share), guide.versine)
                         : frame_around(normal) * sample_cosine(vec2(u.x, (u.y - guide.share) / (1.0 - guide.share)));
    float cosine = max(dot(direction, normal), 0.0);
    bool in_cone = u.y < guide.share || dot(direction, guide.axis) > 1.0 - guide.versine;
    return vec4(direction,
                cosine / ((1.0 - guide.share) * cosine + (in_cone ? 0.5 * guide.share / guide.versine : 0.0) + 1e-20));
}

#endif
