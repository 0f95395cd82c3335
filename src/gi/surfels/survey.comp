#version 460
// Measures surfels' reach, by short rays along their surface.
#include "gi/surfels/params.h"

// clang-format off
readonly buffer Surveys { WorkList surveys; uint surveyed_slots[]; };
writeonly buffer NewReaches { uint new_reaches[]; };
    // clang-format on

#include "gi/surfels/pool.glsl"

layout(local_size_x = LIST_GROUP) in;

const float RISE = 0.2;  // of a ray, over its run, so that it clears a surface that curves

shared uint bytes[LIST_GROUP];

void main() {
    uint index = gl_GlobalInvocationID.x / SURVEY_THREADS, sector = gl_LocalInvocationID.x % SURVEY_THREADS;
    uint slot = index < surveys.count ? surveyed_slots[index] : 0u, own = gl_LocalInvocationID.x;
    float range_m = RADIUS_RANGE * surfels[slot].born_radius_m;
    if (index < surveys.count && sector < REACH_SECTORS) {
        SurfelDisc disc = discs[slot];
        float angle = 2.0 * PI * float(sector) / float(REACH_SECTORS);
        vec3 direction = frame_around(unpack_direction(disc.normal)) * vec3(cos(angle), sin(angle), RISE);
        Hit hit = trace(Ray(disc.position, direction, 0.0, range_m), TRACE_CLOSEST, surfels[slot].seed);
        bytes[own] = uint(255.0 * hit.t / range_m);
        count_rays(1u);
    }
    barrier();
    if (index >= surveys.count || sector % 4u != 0u) return;
    new_reaches[4u * slot + sector / 4u] =
        sector == REACH_SECTORS ? floatBitsToUint(range_m)
                                : bytes[own] | bytes[own + 1u] << 8u | bytes[own + 2u] << 16u | bytes[own + 3u] << 24u;
}
