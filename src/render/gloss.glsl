// The G-buffer's specular lobe.
#ifndef LAMBENT_RENDER_GLOSS_GLSL
#define LAMBENT_RENDER_GLOSS_GLSL

#include "gpu/directions.glsl"

uniform usampler2D gloss;

struct Gloss {
    vec3 albedo;  // the lobe's part of the pixel's reflectance
    float roughness;
};

uint pack_gloss(Gloss lobe) {
    return packUnorm4x8(vec4(sqrt(lobe.albedo), lobe.roughness));
}

Gloss unpack_gloss(uint bits) {
    vec4 values = unpackUnorm4x8(bits);
    return Gloss(values.rgb * values.rgb, values.a);
}

Gloss gloss_at(ivec2 pixel) {
    return unpack_gloss(texelFetch(gloss, pixel, 0).x);
}

// How much of a lobe's light comes from reflection rays: all, if it is narrow or as bright as a metal's. A faint, wide
// lobe sees about what the diffuse one does.
float traced_share(Gloss lobe) {
    float brightness = max_component(lobe.albedo);
    return brightness > 0.0 ? max(1.0 - smoothstep(0.5, 0.6, lobe.roughness), smoothstep(0.15, 0.3, brightness)) : 0.0;
}

#endif
