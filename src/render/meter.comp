#version 460
// The picture's typical luminance, from a grid of pixels: the mean of fourth roots, which neither a lamp in view nor a
// deep shadow dominates. Black pixels, such as an unlit background, do not count.
// An animated film is exposed for its characters, so the light on toon ones is metered too.
#include "render/params.h"
#include "render/toon/bindings.glsl"

const float MIDDLE_GREY = 0.18;
// A white toon surface, in the mean of its light and its shade, is shown at this value.
const float TOON_WHITE = 0.7;
// Toon surfaces that fill less of the picture than this have less say.
const float TOON_COVERAGE = 0.02;
const uint SIDE = 128u;
layout(local_size_x = 128) in;

// clang-format off
layout(push_constant, scalar) uniform Push { MeterParams params; };
buffer ExposureBlock { Exposure exposure; };
// clang-format on
uniform sampler2D picture;  // with its lighting in alpha

shared vec4 columns[SIDE];

// The sum of fourth roots and its count, and back.
vec2 root_of(float value) {
    return value > 0.0 ? vec2(sqrt(sqrt(value)), 1.0) : vec2(0.0);
}

float typical(vec2 sum) {
    float root = sum.x / max(sum.y, 1.0);
    return root * root * root * root;
}

// What a nearly black surface shows is its rim or its emission.
bool tells_of_characters_light(ivec2 pixel, vec4 texel) {
    const float least_reflectance = 0.02;
    uint instance = toon_pixel_at(pixel).surface.instance;
    return instance != NONE && toon_instances[instance].character != NONE &&
           luminance(texel.rgb) > least_reflectance * texel.a;
}

void main() {
    const uint rows = 32u;
    uint x = gl_LocalInvocationID.x;
    vec4 sum = vec4(0.0);
    [[unroll]] for (uint y = 0u; y < rows; ++y) {
        ivec2 pixel = ivec2((2u * uvec2(x, y) + 1u) * uvec2(textureSize(picture, 0)) / (2u * uvec2(SIDE, rows)));
        vec4 texel = texelFetch(picture, pixel, 0);
        sum.xy += root_of(luminance(texel.rgb));
        if (HAS_TOON && tells_of_characters_light(pixel, texel)) sum.zw += root_of(texel.a);
    }
    columns[x] = sum;
    barrier();
    if (x != 0u) return;
    for (uint i = 1u; i < SIDE; ++i) sum += columns[i];
    float wanted = exposure.metered = typical(sum.xy);
    if (sum.w > 0.0) {
        float weight = params.toon_weight * min(sum.w / (TOON_COVERAGE * float(SIDE * rows)), 1.0);
        wanted = exp2(mix(log2(wanted), log2(typical(sum.zw) * MIDDLE_GREY / TOON_WHITE), weight));
    }
    float before = exposure.adapted > 0.0 ? exposure.adapted : wanted;
    if (wanted > 0.0) exposure.adapted = exp2(mix(log2(before), log2(wanted), params.blend));
    bool automatic = params.auto_exposure != 0u && exposure.adapted > 0.0;
    exposure.curve = params.curve;
    exposure.gain = params.compensation * (automatic ? MIDDLE_GREY / exposure.adapted : 1.0);
}
