// The sRGB transfer function (IEC 61966-2-1).
#ifndef LAMBENT_GPU_SRGB_GLSL
#define LAMBENT_GPU_SRGB_GLSL

vec3 srgb_from_linear(vec3 rgb) {
    return mix(1.055 * pow(max(rgb, 1e-10), vec3(1.0 / 2.4)) - 0.055, 12.92 * rgb, lessThan(rgb, vec3(0.0031308)));
}

vec3 linear_from_srgb(vec3 srgb) {
    return mix(pow((srgb + 0.055) / 1.055, vec3(2.4)), srgb / 12.92, lessThan(srgb, vec3(0.04045)));
}

#endif
