#version 460
// The change in the light about each tile, as a fraction of it, from the gradients nearby.
#include "gpu/shared.h"
#include "render/history/lag.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

uniform sampler2D gradient;
layout(r32f) writeonly uniform image2D out_change;

void main() {
    const int radius = 3;
    ivec2 tile = ivec2(gl_GlobalInvocationID.xy), tiles = imageSize(out_change);
    if (any(greaterThanEqual(tile, tiles))) return;
    vec3 sums = vec3(0.0);
    for (int y = -radius; y <= radius; ++y) {
        [[unroll]] for (int x = -radius; x <= radius; ++x) {
            float weight = float((radius + 1 - abs(x)) * (radius + 1 - abs(y)));
            sums += texelFetch(gradient, clamp(tile + ivec2(x, y), ivec2(0), tiles - 1), 0).xyz *
                    vec3(weight, weight, weight * weight);
        }
    }
    imageStore(out_change, tile, vec4(significant_change(sums)));
}
