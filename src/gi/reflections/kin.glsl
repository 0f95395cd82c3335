// Which blocks' rays a pixel may borrow.
#ifndef LAMBENT_GI_REFLECTIONS_KIN_GLSL
#define LAMBENT_GI_REFLECTIONS_KIN_GLSL

#include "gi/gather/blocks.glsl"
#include "gi/reflections/params.h"
#include "render/denoise/texel.glsl"

// clang-format off
layout(push_constant, scalar) uniform Push { ReflectionParams params; };
// clang-format on
uniform usampler2D samples;

struct Kin {
    FilterTexel texel;
    vec2 offset;   // in pixels
    vec3 apart;    // in the world
    float weight;  // how surely it is on the same surface, with a like lobe; 0 if it has no ray
};

Kin kin_at(ivec2 block, ivec2 pixel, PixelSurface surface, float roughness) {
    block = clamp(block, ivec2(0), block_count(params.blocks) - 1);
    ivec2 other = pixel_of_block(params.blocks, block);
    FilterTexel texel = unpack_texel(texelFetch(samples, block, 0));
    vec3 apart = unproject(ray_position(other), texel.depth_m) - surface.position;
    float slope = dot(apart, surface.normal + texel.normal) * inversesqrt(dot(apart, apart) + 1e-30);
    float weight = saturate(1.5 - abs(slope)) * saturate(2.0 * dot(texel.normal, surface.normal) - 1.0);
    weight *= saturate(1.0 - abs(gloss_at(other).roughness - roughness) / (0.05 + 0.3 * roughness));
    return Kin(texel, vec2(other - pixel), apart, texel.depth_m > 0.0 ? weight : 0.0);
}

// Its weight in a blur of this deviation in pixels.
float blur_weight(Kin kin, vec3 normal, float alpha, float pixels) {
    vec3 turn = (kin.texel.normal - normal) / (0.5 * alpha + 0.04);  // normals are stored to about 0.02
    return kin.weight * (exp(-0.5 * (dot(kin.offset, kin.offset) / (pixels * pixels) + dot(turn, turn))) + 1e-4);
}

#endif
