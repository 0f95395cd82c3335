#version 460
// Writes the host's image.
#include "gpu/directions.glsl"
#include "gpu/random.glsl"
#include "render/params.h"

layout(local_size_x = 16, local_size_y = 8) in;
layout(constant_id = 8) const uint AOV = AOV_COLOR;

// clang-format off
layout(push_constant) uniform Push { PresentParams params; };
readonly buffer ExposureBlock { Exposure exposure; };
// clang-format on
uniform sampler2D picture;
writeonly uniform image2D out_image;

const float MIDDLE_GREY = 0.18;

// Linear up to a knee, then a shoulder on the brightest channel, which keeps hues; what the shoulder takes away turns
// the colour towards white. This is Khronos PBR Neutral's shoulder with a lower knee, since rooms have windows.
vec3 tone_map(vec3 rgb) {
    const float knee = 0.4, desaturation = 0.15;
    float peak = max_component(rgb);
    if (peak <= knee) return rgb;
    float mapped = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    return mix(vec3(mapped), rgb * (mapped / peak), 1.0 / (desaturation * (peak - mapped) + 1.0));
}

vec3 srgb_from_linear(vec3 rgb) {
    return mix(1.055 * pow(max(rgb, 1e-10), vec3(1.0 / 2.4)) - 0.055, 12.92 * rgb, lessThan(rgb, vec3(0.0031308)));
}

vec3 for_display(vec3 value, ivec2 pixel) {
    if (AOV == AOV_NORMAL) return 0.5 + 0.5 * value;
    if (AOV == AOV_ALBEDO) return srgb_from_linear(value);
    float gain =
        params.gain * (params.auto_exposure != 0u && exposure.adapted > 0.0 ? MIDDLE_GREY / exposure.adapted : 1.0);
    // Just under half a step of dither hides banding and leaves black black.
    float dither = (unit_float(hash(pixel.x, pixel.y)) - 0.5) / 256.0;
    return srgb_from_linear(tone_map(value * gain)) + dither;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    ivec2 size = imageSize(out_image);
    if (any(greaterThanEqual(pixel, size))) return;
    // The sizes differ only for the drafts of a still.
    vec3 value = texelFetch(picture, pixel * textureSize(picture, 0) / size, 0).rgb;
    if (AOV == AOV_NORMAL) value -= 1.0;
    imageStore(out_image, pixel,
               vec4(params.display != 0u ? for_display(value, pixel) : min(value, params.limit), 1.0));
}
