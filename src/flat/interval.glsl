// Radiance intervals, and how light is stored.
#ifndef LAMBENT_FLAT_INTERVAL_GLSL
#define LAMBENT_FLAT_INTERVAL_GLSL

#include "flat/params.h"

// Whether there is fog or glass. Without them transmittance is grey, and an interval takes one word pair, not two.
layout(constant_id = 0) const bool MEDIA = false;
const int INTERVAL_WORDS = MEDIA ? 2 : 1;

// Four unsigned 16-bit floats, with 6 bits of exponent: 7e-12 to 6e7. Half floats are as precise, but the light of one
// narrow cone underflows them, and drivers may truncate them, which loses energy at every level.
const float MAX_STORED = 1.6e7;          // leaves room for radiance times an angle
const float STORED_SCALE = exp2(-89.0);  // moves that range to the lowest 64 exponents of a float
const uint STORED_BITS = 0x1fffe000u;

// One float of each word stays where it is, and the other is rotated around it.
uvec2 pack4(vec4 value) {
    uvec4 bits = (floatBitsToUint(value * STORED_SCALE) + 0x1000u) & STORED_BITS;
    return bits.xz | (bits.yw << 16u | bits.yw >> 16u);
}

vec4 unpack4(uvec2 words) {
    uvec4 bits = uvec4(words, words << 16u | words >> 16u).xzyw & STORED_BITS;
    return uintBitsToFloat(bits) * (1.0 / STORED_SCALE);
}

uvec4 pack_texel(vec3 light, float flag) {
    return uvec4(pack4(vec4(min(light, MAX_STORED), flag)), 0u, 0u);
}

// A stretch of a ray: the radiance that it sends to its start, and what it lets through from beyond its end.
struct Interval {
    vec3 radiance;
    vec3 transmittance;
};

const Interval CLEAR = Interval(vec3(0.0), vec3(1.0));

Interval join(Interval near, Interval far) {
    return Interval(near.radiance + near.transmittance * far.radiance, near.transmittance * far.transmittance);
}

Interval mean(Interval a, Interval b) {
    return Interval(0.5 * (a.radiance + b.radiance), 0.5 * (a.transmittance + b.transmittance));
}

// Opacity is stored rather than transmittance: thin fog keeps its digits, and zeros are a clear interval.
Interval unpack_interval(uvec2 first, uvec2 last) {
    vec4 value = unpack4(first);
    return Interval(value.rgb, 1.0 - (MEDIA ? unpack4(last).rgb : value.aaa));
}

// These are macros because GLSL cannot pass a buffer to a function. Where `valid` is false the interval is clear.
// Loading entry 0 there, rather than branching, lets a thread have all its loads in flight at once.
#define LOAD_WORDS(words, index, valid) (words[(valid) ? (index) : 0] & ((valid) ? NONE : 0u))

#define LOAD_INTERVAL(words, index, valid)                            \
    unpack_interval(LOAD_WORDS(words, INTERVAL_WORDS*(index), valid), \
                    LOAD_WORDS(words, INTERVAL_WORDS*(index) + INTERVAL_WORDS - 1, valid))

#define STORE_INTERVAL(words, index, interval)                                       \
    {                                                                                \
        vec3 opacity = max(1.0 - interval.transmittance, 0.0);                       \
        words[INTERVAL_WORDS * (index)] = pack4(vec4(interval.radiance, opacity.r)); \
        if (MEDIA) words[INTERVAL_WORDS * (index) + 1] = pack4(vec4(opacity, 0.0));  \
    }

#endif
