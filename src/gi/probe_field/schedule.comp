#version 460
// Shares out the frame's packets of rays: one to each probe that has never been lit, and the rest by need.
#include "gi/probe_field/budget.glsl"

layout(local_size_x = 128) in;

void main() {
    uint slot = gl_GlobalInvocationID.x;
    uint fingerprint = probe_keys[slot / 4u][slot % 4u];
    if (fingerprint == 0u) return;
    Probe probe = probes[slot];
    uint need = need_of(probe);
    if (need == 0u) return;

    float budget = float(field.budget.rays) / float(field.budget.packet_rays);
    // Unlit probes are served one parity at a time. Each cell has one corner of each, so an eighth reaches every cell.
    float for_unlit = 0.0, share = 0.0;
    for (uint parity = 0u; parity < CELL_CORNERS; ++parity) {
        float waiting = float(census.unlit[parity]), served = min(waiting, 0.75 * budget - for_unlit);
        if (probe.light.traced == 0u && parity == parity_of(probe)) share = served / waiting;
        for_unlit += served;
    }
    share += float(need) * (budget - for_unlit) / coarse_count(census.need);
    schedule(field.budget, slot, share, fingerprint, probe.light.traced, probe.flat_surface << 2u | (probe.used & 3u),
             1u);
}
