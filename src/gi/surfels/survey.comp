#version 460
// Measures surfels' reach, by short rays along their surface. Each has four threads, of which three fill a word each.
#include "gi/surfels/params.h"

// clang-format off
readonly buffer Surveys { WorkList surveys; uint surveyed_slots[]; };
writeonly buffer NewReaches { uint new_reaches[]; };
    // clang-format on

#include "gi/surfels/pool.glsl"

layout(local_size_x = LIST_GROUP) in;

const float RISE = 0.2;  // of a ray, over its run, so that it clears a surface that curves

void main() {
    uint index = gl_GlobalInvocationID.x / 4u, word = gl_GlobalInvocationID.x % 4u;
    if (index >= surveys.count) return;
    uint slot = surveyed_slots[index];
    SurfelDisc disc = discs[slot];
    float range_m = RADIUS_RANGE * surfels[slot].born_radius_m;
    uint bits = word == REACH_WORDS ? floatBitsToUint(range_m) : 0u;
    for (uint i = 0u; word < REACH_WORDS && i < 4u; ++i) {
        float angle = 2.0 * PI * float(4u * word + i) / float(REACH_SECTORS);
        vec3 direction = frame_around(unpack_direction(disc.normal)) * vec3(cos(angle), sin(angle), RISE);
        Hit hit = trace(Ray(disc.position, direction, 0.0, range_m), TRACE_CLOSEST, surfels[slot].seed);
        bits |= uint(255.0 * hit.t / range_m) << 8u * i;
    }
    count_rays(word < REACH_WORDS ? 4u : 0u);
    new_reaches[4u * slot + word] = bits;
}
