// Each pixel's best guess at the nearest solid pixel, in 16 bits an axis.
#include "flat/grid.glsl"

uniform usampler2D nearest;

const ivec2 NO_SEED = ivec2(20000);  // farther than any grid reaches, yet its distance squared fits an int

uvec4 pack_seed(ivec2 seed) {
    return uvec4(seed.x | seed.y << 16);
}

int distance_squared(ivec2 a, ivec2 b) {
    ivec2 apart = a - b;
    return apart.x * apart.x + apart.y * apart.y;
}

// The best of the guesses of a pixel and of the eight that are `jump` away.
ivec2 best_seed(ivec2 pixel, int jump) {
    ivec2 best = NO_SEED;
    [[unroll]] for (int i = 0; i < 9; ++i) {
        ivec2 other = clamp(pixel + jump * ivec2(i % 3 - 1, i / 3 - 1), ivec2(0), grid.size - 1);
        uint bits = texelFetch(nearest, other, 0).r;
        ivec2 seed = ivec2(bits & 0xffffu, bits >> 16u);
        if (distance_squared(seed, pixel) < distance_squared(best, pixel)) best = seed;
    }
    return best;
}
