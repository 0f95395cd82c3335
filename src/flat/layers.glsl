// What the scene's layers say of a pixel, and the light that it sends out.
#ifndef LAMBENT_FLAT_LAYERS_GLSL
#define LAMBENT_FLAT_LAYERS_GLSL

#include "flat/grid.glsl"

uniform sampler2D emission_layer;
uniform sampler2D solid_layer;
uniform sampler2D fog_layer;
uniform sampler2D glass_layer;

const float MEDIUM_DEPTH_PX = 16.0;    // that the fog and glass layers describe
const float LEAST_TRANSMITTED = 1e-4;  // by that depth: keeps the extinction finite

struct Matter {
    bool solid;
    vec3 emission;
    vec3 albedo;  // of a wall, or of fog and glass together
    vec3 extinction;
};

// A layer that was never given is a single pixel of zeros.
vec4 layer_at(sampler2D layer, ivec2 pixel, float limit) {
    vec4 value = texelFetch(layer, clamp(pixel + grid.in_scene, ivec2(0), textureSize(layer, 0) - 1), 0);
    return in_grid(pixel) ? clamp(mix(value, vec4(0.0), isnan(value)), vec4(0.0), vec4(vec3(limit), 1.0)) : vec4(0.0);
}

Matter matter_at(ivec2 pixel) {
    vec4 emission = layer_at(emission_layer, pixel, MAX_STORED);
    vec4 wall = layer_at(solid_layer, pixel, 1.0);
    emission.rgb *= emission.a;
    if (wall.a >= 0.5) return Matter(true, emission.rgb, wall.rgb, vec3(0.0));

    vec4 fog = MEDIA ? layer_at(fog_layer, pixel, 1.0) : vec4(0.0);
    vec4 glass = MEDIA ? layer_at(glass_layer, pixel, 1.0) : vec4(0.0);
    if (fog.a == 0.0 && glass.a == 0.0) return Matter(emission.rgb != vec3(0.0), emission.rgb, vec3(0.0), vec3(0.0));

    // Beer-Lambert. A GPU's log(1) need not be exactly 0.
    float by_fog = max(-log(max(1.0 - fog.a, LEAST_TRANSMITTED)), 0.0);
    vec3 by_both = by_fog + glass.a * max(-log(max(glass.rgb, LEAST_TRANSMITTED)), 0.0);
    return Matter(false, emission.rgb, fog.rgb * by_fog / max(by_both, 1e-20), by_both / MEDIUM_DEPTH_PX);
}

// `arriving` is a mean of radiance: weighted by the cosine for a wall's face, and plain for fog.
vec3 outgoing(Matter matter, vec3 arriving) {
    return matter.emission + matter.albedo * arriving;
}

// The same as rays see it, packed like a face.
uvec4 pack_outgoing(Matter matter, vec3 arriving) {
    return pack_texel(outgoing(matter, grid.bounce != 0u ? arriving : vec3(0.0)), 1.0);
}

#endif
