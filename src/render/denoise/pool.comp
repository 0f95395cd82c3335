#version 460
// The change in the light about each tile, as a fraction of it, from the gradients nearby.
#include "render/frame.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

uniform sampler2D gradient;
layout(r32f) writeonly uniform image2D out_change;

void main() {
    const int radius = 3;
    ivec2 tile = ivec2(gl_GlobalInvocationID.xy), tiles = imageSize(out_change);
    if (any(greaterThanEqual(tile, tiles))) return;
    vec2 sums = vec2(0.0);
    for (int y = -radius; y <= radius; ++y) {
        [[unroll]] for (int x = -radius; x <= radius; ++x) {
            sums += texelFetch(gradient, clamp(tile + ivec2(x, y), ivec2(0), tiles - 1), 0).xy *
                    float((4 - abs(x)) * (4 - abs(y)));
        }
    }
    imageStore(out_change, tile, vec4(sums.y > 0.0 ? 2.0 * abs(sums.x) / (sums.y + abs(sums.x)) : 0.0));
}
