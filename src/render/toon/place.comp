#version 460
// Where each character is, and which lamps light it most. A group takes one character.
#include "render/toon/mesh.glsl"
#include "scene/lights.glsl"

layout(local_size_x = ANCHORS) in;

// clang-format off
layout(push_constant, scalar) uniform Push { ProbeParams params; };
readonly buffer Anchors { SceneTriangle anchors[]; };
writeonly buffer Places { Place places[]; };
// clang-format on

shared vec4 points[ANCHORS];  // (position, 1), or 0 on a part that is hidden
shared LampRanking nominees[ANCHORS];

void main() {
    uint character = gl_WorkGroupID.x, thread = gl_LocalInvocationID.x;
    BvhTriangle triangle = posed_triangle(anchors[gl_GlobalInvocationID.x]);
    bool shown = triangle.a != triangle.b || triangle.a != triangle.c;
    points[thread] = shown ? vec4((triangle.a + triangle.b + triangle.c) / 3.0, 1.0) : vec4(0.0);
    barrier();
    vec4 sum = vec4(0.0);
    for (uint i = 0u; i < ANCHORS; ++i) sum += points[i];
    vec3 center = sum.xyz / max(sum.w, 1.0);
    // Half way in, since feet sink into floors and elbows into walls.
    places[character].origins[thread] = mix(center, points[thread].xyz, 0.5 * points[thread].w);

    LampRanking best = NO_LAMPS;
    for (uint i = thread; HAS_LAMPS && i < params.lamp_count; i += ANCHORS) {
        // The least strength still wins a free place: a spot that misses the centre may light a hand.
        rank_lamp(best, i, max(luminance(sample_lamp(lamps[i], center, vec2(0.0)).value), 1e-30));
    }
    nominees[thread] = best;
    barrier();
    if (thread != 0u) return;
    for (uint i = OWN_LAMPS; HAS_LAMPS && i < OWN_LAMPS * min(ANCHORS, params.lamp_count); ++i) {
        rank_lamp(best, nominees[i / OWN_LAMPS].lamps[i % OWN_LAMPS], nominees[i / OWN_LAMPS].strengths[i % OWN_LAMPS]);
    }
    places[character].lamps = best.lamps;
}
