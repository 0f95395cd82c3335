#version 460
// Writes the host's image.
#include "gpu/random.glsl"
#include "render/display.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(constant_id = 8) const uint SHOWN = AOV_COLOR;

// clang-format off
layout(push_constant, scalar) uniform Push { PresentParams params; };
// clang-format on
uniform sampler2D picture;
uniform sampler2D matte;  // the share of each pixel that is not sky
writeonly uniform image2D out_image;

vec3 for_display(vec3 value, ivec2 pixel) {
    if (SHOWN == AOV_NORMAL) return 0.5 + 0.5 * value;
    // White where right; fully red or blue where half too bright or too dark.
    if (SHOWN == AOV_ERROR) return 1.0 - clamp(2.0 * vec3(-value.x, abs(value.x), value.x), 0.0, 1.0);
    if (SHOWN == AOV_ALBEDO || SHOWN >= AOV_FIRST_FALSE_COLOR) return srgb_from_linear(value);
    // Just under half a step of dither hides banding and leaves black black.
    return srgb_from_radiance(value) + (unit_float(hash(pixel.x, pixel.y)) - 0.5) / 256.0;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    ivec2 size = imageSize(out_image);
    if (any(greaterThanEqual(pixel, size))) return;
    // The sizes differ only for the drafts of a still.
    ivec2 source = pixel * textureSize(picture, 0) / size;
    vec3 value = texelFetch(picture, source, 0).rgb;
    float alpha = params.has_matte != 0u ? saturate(texelFetch(matte, source, 0).r) : 1.0;
    // Linear values stay multiplied by their alpha, as in OpenEXR; those for display do not, as in PNG.
    if (params.display != 0u && alpha > 0.0) value /= alpha;
    if (SHOWN == AOV_NORMAL) value -= 1.0;
    if (SHOWN == AOV_ERROR) value = vec3((value.x - value.y) / max(0.5 * (value.x + value.y), 1e-30));
    imageStore(out_image, pixel,
               vec4(params.display != 0u ? for_display(value, pixel) : min(value * params.gain, params.limit), alpha));
}
