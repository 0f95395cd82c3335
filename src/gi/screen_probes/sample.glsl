// A pixel's irradiance in this frame, from the probes at its tile's corners and the extra ones within it.
#ifndef LAMBENT_GI_SCREEN_PROBES_SAMPLE_GLSL
#define LAMBENT_GI_SCREEN_PROBES_SAMPLE_GLSL

#include "gi/screen_probes/contact.glsl"

// The debugger compiles this same file with recording on (screen_debug/record.glsl).
#ifndef INSPECT
#define INSPECT(call)
#endif

const float EXTRA_WEIGHT = 0.25;  // a corner's mean bilinear weight
// Any probe is better than none, so each has this much weight if it is at the pixel's depth.
const float LAST_RESORT = 1e-4;

struct Interpolated {
    vec4 light;  // (sum of weight * irradiance, sum of weight)
    float lag;   // weighted likewise
};

struct ScreenQuery {
    PixelSurface surface;
    float unit_m;
    float occlusion;
};

void weigh_probe(inout Interpolated sum, ScreenQuery query, uint slot, uint corner, float bilinear) {
    ProbeSite site = sites[slot];
    uvec4 bits = probe_lights[slot];
    ProbeLight light = unpack_light(bits);
    vec3 apart = (site.position - query.surface.position) / query.unit_m;
    float wrap = affinity(site, query.surface.position, query.surface.normal, query.unit_m) +
                 LAST_RESORT / (1.0 + dot(apart, apart));
    float weight = bits.y != 0u ? bilinear * wrap : 0.0;
    vec3 irradiance = light.irradiance * rotation_factor(light.gradient, query.surface.normal) *
                      max(1.0 + light.contrast * (query.occlusion - light.occlusion), 0.1);
    sum.light += vec4(irradiance, 1.0) * weight;
    sum.lag += light.lag * weight;
    INSPECT(record_probe(bits.y != 0u ? slot : NONE, corner, bilinear, wrap, weight, irradiance, light.lag));
}

Interpolated sample_probes(ivec2 pixel, PixelSurface surface) {
    ScreenQuery query = ScreenQuery(surface, spacing_m(surface.position), 0.0);
    if (screen.contact != 0u) {
        // The R2 sequence, over the picture and over time.
        uvec2 steps = uvec2(0xc13fa9a9u, 0x91e10da5u);
        uvec2 bits = steps * frame.index + uint(pixel.x) * steps.yx + uint(pixel.y) * uvec2(0x6a09e667u, 0x9e3779b9u);
        query.occlusion = near_occlusion(pixel, surface, query.unit_m, vec2(unit_float(bits.x), unit_float(bits.y)));
    }
    vec2 among_tiles = (vec2(pixel) + screen.offset) / screen.spacing, within = fract(among_tiles);
    ivec2 tile = ivec2(among_tiles);
    Interpolated sum = Interpolated(vec4(0.0), 0.0);
    [[unroll]] for (uint corner = 0u; corner < 4u; ++corner) {
        ivec2 offset = ivec2(corner & 1u, corner >> 1u);
        vec2 bilinear = mix(1.0 - within, within, bvec2(offset)) + 0.01;
        weigh_probe(sum, query, slot_of(tile + offset, 0u), corner, bilinear.x * bilinear.y);
    }
    for (uint which = 1u; which < TILE_PROBES && sites[slot_of(tile, which)].normal != 0u; ++which) {
        weigh_probe(sum, query, slot_of(tile, which), 3u + which, EXTRA_WEIGHT);
    }
    return sum;
}

#endif
