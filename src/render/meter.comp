#version 460
// The picture's typical luminance, from a grid of pixels: the mean of fourth roots, which neither a lamp in view nor a
// deep shadow dominates. Black pixels, such as an unlit background, do not count.
#include "render/params.h"

const float MIDDLE_GREY = 0.18;
const uint SIDE = 128u;
layout(local_size_x = 128) in;

// clang-format off
layout(push_constant, scalar) uniform Push { MeterParams params; };
buffer ExposureBlock { Exposure exposure; };
// clang-format on
uniform sampler2D picture;

shared vec2 columns[SIDE];

void main() {
    const uint rows = 32u;
    uint x = gl_LocalInvocationID.x;
    vec2 sum = vec2(0.0);
    [[unroll]] for (uint y = 0u; y < rows; ++y) {
        ivec2 pixel = ivec2((2u * uvec2(x, y) + 1u) * uvec2(textureSize(picture, 0)) / (2u * uvec2(SIDE, rows)));
        float value = luminance(texelFetch(picture, pixel, 0).rgb);
        if (value > 0.0) sum += vec2(sqrt(sqrt(value)), 1.0);
    }
    columns[x] = sum;
    barrier();
    if (x != 0u) return;
    for (uint i = 1u; i < SIDE; ++i) sum += columns[i];
    float root = sum.x / max(sum.y, 1.0);
    exposure.metered = root * root * root * root;
    float before = exposure.adapted > 0.0 ? exposure.adapted : exposure.metered;
    if (exposure.metered > 0.0) exposure.adapted = exp2(mix(log2(before), log2(exposure.metered), params.blend));
    bool automatic = params.auto_exposure != 0u && exposure.adapted > 0.0;
    exposure.curve = params.curve;
    exposure.gain = params.compensation * (automatic ? MIDDLE_GREY / exposure.adapted : 1.0);
}
