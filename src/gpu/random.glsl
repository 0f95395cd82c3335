// Hashes and sample sequences. Seeds come from what a sample is for, never from the thread that draws it, so that a
// picture does not depend on scheduling.
#ifndef LAMBENT_GPU_RANDOM_GLSL
#define LAMBENT_GPU_RANDOM_GLSL

#include "gpu/shared.h"

// A bijection of 32 bits: one step of PCG (Jarzynski and Olano 2020, "Hash Functions for GPU Rendering").
uint hash(uint x) {
    x = x * 747796405u + 2891336453u;
    x = ((x >> ((x >> 28u) + 4u)) ^ x) * 277803737u;
    return (x >> 22u) ^ x;
}
uint hash(uint a, uint b) {
    return hash(hash(a) + b);
}
uint hash(uint a, uint b, uint c) {
    return hash(hash(a, b) + c);
}

// In [0, 1).
float unit_float(uint bits) {
    return float(bits >> 8u) * (1.0 / 16777216.0);
}

float random(inout uint state) {
    state = hash(state);
    return unit_float(state);
}

// Burley 2020, "Practical Hash-based Owen Scrambling": each bit is flipped by a hash of the bits above it.
uint owen_scramble(uint x, uint seed) {
    x = bitfieldReverse(x) + seed;
    x ^= x * 0x6c50b47cu;
    x ^= x * 0xb82f1e52u;
    x ^= x * 0xc7afe638u;
    x ^= x * 0x8d22f6e6u;
    return bitfieldReverse(x);
}

// Point `index` of a scrambled Sobol (0,2)-sequence: each aligned run of 2^k points is stratified, and different seeds
// give independent sequences.
vec2 sobol(uint index, uint seed) {
    index = owen_scramble(index, hash(seed));
    // The second dimension's generator is Pascal's triangle mod 2, applied here in five doubling steps.
    uint y = index;
    y ^= (y & 0xffff0000u) >> 16u;
    y ^= (y & 0xff00ff00u) >> 8u;
    y ^= (y & 0xf0f0f0f0u) >> 4u;
    y ^= (y & 0xccccccccu) >> 2u;
    y ^= (y & 0xaaaaaaaau) >> 1u;
    return vec2(unit_float(owen_scramble(bitfieldReverse(index), hash(seed + 1u))),
                unit_float(owen_scramble(bitfieldReverse(y), hash(seed + 2u))));
}

// Hands out the dimensions of one sample, two at a time.
struct Sampler {
    uint index;
    uint seed;
};

vec2 next_2d(inout Sampler sampler_state) {
    sampler_state.seed = hash(sampler_state.seed);
    return sobol(sampler_state.index, sampler_state.seed);
}

#endif
