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

shared vec3 points[ANCHORS];
shared uvec4 nominees[ANCHORS];
shared vec4 strengths[ANCHORS];

// Keeps the strongest lamps, strongest first.
void rank(inout uvec4 best, inout vec4 best_strengths, uint lamp, float strength) {
    [[unroll]] for (uint i = 0u; i < OWN_LAMPS; ++i) {
        if (strength <= best_strengths[i]) continue;
        uint displaced = best[i];
        float displaced_strength = best_strengths[i];
        best[i] = lamp, best_strengths[i] = strength;
        lamp = displaced, strength = displaced_strength;
    }
}

void main() {
    uint character = gl_WorkGroupID.x, thread = gl_LocalInvocationID.x;
    BvhTriangle triangle = posed_triangle(anchors[gl_GlobalInvocationID.x]);
    points[thread] = (triangle.a + triangle.b + triangle.c) / 3.0;
    barrier();
    vec3 center = vec3(0.0);
    for (uint i = 0u; i < ANCHORS; ++i) center += points[i] / float(ANCHORS);
    // Half way in, since feet sink into floors and elbows into walls.
    places[character].origins[thread] = mix(center, points[thread], 0.5);

    uvec4 best = uvec4(NONE);
    vec4 best_strengths = vec4(0.0);
    for (uint i = thread; HAS_LAMPS && i < params.lamp_count; i += ANCHORS) {
        // The least strength still wins a free place: a spot that misses the centre may light a hand.
        rank(best, best_strengths, i, max(luminance(sample_lamp(lamps[i], center, vec2(0.0)).value), 1e-30));
    }
    nominees[thread] = best;
    strengths[thread] = best_strengths;
    barrier();
    if (thread != 0u) return;
    for (uint i = OWN_LAMPS; HAS_LAMPS && i < OWN_LAMPS * min(ANCHORS, params.lamp_count); ++i) {
        rank(best, best_strengths, nominees[i / OWN_LAMPS][i % OWN_LAMPS], strengths[i / OWN_LAMPS][i % OWN_LAMPS]);
    }
    places[character].lamps = best;
}
