// Unit vectors: encodings, frames and warps.
#ifndef LAMBENT_GPU_DIRECTIONS_GLSL
#define LAMBENT_GPU_DIRECTIONS_GLSL

#include "gpu/octahedral.h"

float max_component(vec3 v) {
    return max(v.x, max(v.y, v.z));
}

float saturate(float x) {
    return clamp(x, 0.0, 1.0);
}

vec3 normalize_or(vec3 v, vec3 fallback) {
    float length_squared = dot(v, v);
    return length_squared > 1e-36 ? v * inversesqrt(length_squared) : fallback;
}

// In the low 16 bits, to about 0.02 radians.
uint pack_rough_direction(vec3 direction) {
    return packSnorm4x8(vec4(octahedral_from_direction(direction), 0.0, 0.0));
}

vec3 unpack_rough_direction(uint bits) {
    return direction_from_octahedral(unpackSnorm4x8(bits).xy);
}

vec3 unpack_direction(uint bits) {
    return direction_from_octahedral(unpackSnorm2x16(bits));
}

// An orthonormal frame whose third column is z (Duff et al. 2017).
mat3 frame_around(vec3 z) {
    float s = z.z >= 0.0 ? 1.0 : -1.0;
    float a = -1.0 / (s + z.z);
    float b = z.x * z.y * a;
    return mat3(vec3(1.0 + s * z.x * z.x * a, s * b, -s * z.x), vec3(b, s + z.y * z.y * a, -z.y), z);
}

// Uniform within a cone about +Z. `versine` is 1 - cos(half-angle), which stays exact for narrow cones; 2 is the
// sphere.
vec3 sample_cone(vec2 u, float versine) {
    float drop = u.x * versine;
    float angle = 2.0 * PI * u.y - PI;
    return vec3(sqrt(max(drop * (2.0 - drop), 0.0)) * vec2(cos(angle), sin(angle)), 1.0 - drop);
}

// About +Z, with density cos / pi.
vec3 sample_cosine(vec2 u) {
    float angle = 2.0 * PI * u.y - PI;
    return vec3(sqrt(u.x) * vec2(cos(angle), sin(angle)), sqrt(1.0 - u.x));
}

#endif
