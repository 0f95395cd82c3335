#version 460
// Shares out the frame's packets of rays: one to each new surfel, and the rest by need. Also picks those whose reach is
// to be measured.
#define SURFELS_WRITABLE
#include "gi/gather/packets.glsl"
#include "gi/surfels/pool.glsl"

layout(local_size_x = 128) in;

// clang-format off
buffer Surveys { WorkList surveys; uint surveyed_slots[]; };
// clang-format on

void main() {
    uint slot = gl_GlobalInvocationID.x;
    if (slot >= params.pool || discs[slot].normal == 0u || surfels[slot].need == 0u) return;
    uint age = frame.index - surfels[slot].born, seed = surfels[slot].seed;
    float spare = max(float(params.budget.rays / params.budget.packet_rays) - float(census.unlit), 0.0);
    float share = float(age == 0u) + float(surfels[slot].need) * spare / coarse_count(census.need);
    schedule(params.budget, slot, share, seed, surfels[slot].light.traced, 0u, GROUP_TEAMS);

    // Walls come and go only while the scene changes.
    uint interval = (scene.in_motion | params.rearranged) != 0u ? QUICK_SURVEY_FRAMES : SLOW_SURVEY_FRAMES;
    if (age == 0u || (frame.index + seed) % interval == 0u) {
        uint index;
        LIST_APPEND(surveys, index, LIST_GROUP / SURVEY_THREADS);
        surveyed_slots[index] = slot;
    }
}
