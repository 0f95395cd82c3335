// RGB in 64 bits with a float's range: three 16-bit fractions of a shared scale. Half floats would overflow under a
// real sun and run out of digits in a dim room.
#ifndef LAMBENT_RENDER_RADIANCE_GLSL
#define LAMBENT_RENDER_RADIANCE_GLSL

#include "gpu/directions.glsl"

// One NaN would stay in a history for ever.
vec3 sanitize(vec3 rgb) {
    return clamp(mix(rgb, vec3(0.0), isnan(rgb)), 0.0, 1e30);
}

uvec4 pack_radiance(vec3 rgb) {
    rgb = sanitize(rgb);
    uint scale_bits = (floatBitsToUint(max(max_component(rgb), 1e-30)) + 0xffffu) & 0xffff0000u;
    rgb /= uintBitsToFloat(scale_bits);
    return uvec4(packUnorm2x16(rgb.rg), packUnorm2x16(vec2(rgb.b, 0.0)) | scale_bits, 0u, 0u);
}

vec3 unpack_radiance(uvec4 bits) {
    return vec3(unpackUnorm2x16(bits.x), unpackUnorm2x16(bits.y).x) * uintBitsToFloat(bits.y & 0xffff0000u);
}

// What reflected light is divided by before it is filtered, so that the filter leaves textures sharp.
vec3 demodulator(vec3 reflectance) {
    return max(reflectance, 0.004);
}

#endif
