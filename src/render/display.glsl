// From radiance to the screen.
#ifndef LAMBENT_RENDER_DISPLAY_GLSL
#define LAMBENT_RENDER_DISPLAY_GLSL

#include "gpu/directions.glsl"
#include "gpu/srgb.glsl"
#include "render/params.h"

// clang-format off
readonly buffer ExposureBlock { Exposure exposure; };
// clang-format on

// Linear up to a knee, then a shoulder on the brightest channel, which keeps hues; what the shoulder takes away turns
// the colour towards white. This is Khronos PBR Neutral's shoulder with a lower knee, since rooms have windows.
// With the knee at 1, every colour that a screen can show is left as it is.
vec3 tone_map(vec3 rgb) {
    const float desaturation = 0.15;
    float knee = exposure.curve == TONE_MAP_AUTHORED ? 1.0 : 0.4;
    float peak = max_component(rgb);
    if (peak <= knee) return rgb;
    float mapped = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    return mix(vec3(mapped), rgb * (mapped / peak), 1.0 / (desaturation * (peak - mapped) + 1.0));
}

vec3 srgb_from_radiance(vec3 radiance) {
    return srgb_from_linear(tone_map(radiance * exposure.gain));
}

#endif
