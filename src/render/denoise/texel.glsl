// All that a filter tap needs, in one fetch.
#ifndef LAMBENT_RENDER_DENOISE_TEXEL_GLSL
#define LAMBENT_RENDER_DENOISE_TEXEL_GLSL

#include "render/gbuffer.glsl"
#include "render/radiance.glsl"

struct FilterTexel {
    vec3 light;
    float noise;  // the standard error of its luminance
    vec3 normal;
    float depth_m;  // 0 on the sky
};

uvec4 pack_texel(FilterTexel texel) {
    uint normal_bits = pack_rough_direction(texel.normal);
    return uvec4(pack_radiance(texel.light).xy, floatBitsToUint(texel.noise) & 0xffff0000u | normal_bits,
                 floatBitsToUint(texel.depth_m));
}

FilterTexel unpack_texel(uvec4 bits) {
    return FilterTexel(unpack_radiance(bits), uintBitsToFloat(bits.z & 0xffff0000u), unpack_rough_direction(bits.z),
                       uintBitsToFloat(bits.w));
}

// 1 for a neighbour in the same plane, falling to 0 as it turns away or stands off by a fifth of its distance.
float same_surface(PixelSurface here, ivec2 pixel, float depth_m, vec3 other_normal) {
    vec3 apart = unproject(ray_position(pixel), depth_m) - here.position;
    float facing = max(dot(here.normal, other_normal), 0.0);
    facing *= facing;
    facing *= facing;
    facing *= facing;
    float slope = dot(apart, here.normal) * inversesqrt(dot(apart, apart) + 1e-30);
    return depth_m > 0.0 ? facing * facing * saturate(1.25 - 6.0 * abs(slope)) : 0.0;
}

#endif
