// Occlusion within a few tiles of a pixel, from the depth buffer. Only its difference between a pixel and its probes is
// used, so its errors change the detail and not the amount of light.
#ifndef LAMBENT_GI_SCREEN_PROBES_CONTACT_GLSL
#define LAMBENT_GI_SCREEN_PROBES_CONTACT_GLSL

#include "gi/screen_probes/probes.glsl"

const float CONTACT_TILES = 2.5;

// How far something at this distance, in tiles, counts as near.
float nearness(float distance_squared) {
    return saturate(1.0 - distance_squared / (CONTACT_TILES * CONTACT_TILES));
}

// One sample, from the horizons in two opposite directions. A horizon at elevation e hides sin^2 e of the cosine lobe.
float near_occlusion(ivec2 pixel, PixelSurface surface, float unit_m, vec2 u) {
    const int steps = 2;
    vec2 along = vec2(cos(PI * u.x), sin(PI * u.x)), horizons = vec2(0.0);
    [[unroll]] for (int i = 0; i < 2 * steps; ++i) {
        float share = (float(i / 2) + u.y) / float(steps);
        float pixels = 1.0 + share * share * CONTACT_TILES * screen.spacing;
        ivec2 other =
            clamp(pixel + ivec2(round(along * (i % 2 == 0 ? pixels : -pixels))), ivec2(0), ivec2(frame.size) - 1);
        float depth_m = texelFetch(depth, other, 0).x;
        vec3 apart = (unproject(ray_position(other), depth_m) - surface.position) / unit_m;
        float height = depth_m > 0.0 ? max(dot(apart, surface.normal), 0.0) : 0.0, squared = dot(apart, apart);
        horizons[i % 2] = max(horizons[i % 2], nearness(squared) * height * height / (squared + 1e-4));
    }
    return 0.5 * (horizons.x + horizons.y);
}

#endif
