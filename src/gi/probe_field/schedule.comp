#version 460
// Shares out the frame's packets of rays: one to each probe that has never been lit, and the rest by need.
#include "gi/probe_field/budget.glsl"

layout(local_size_x = 128) in;

const uint MAX_PROBE_RAYS = 256u;  // in a frame

void main() {
    uint slot = gl_GlobalInvocationID.x;
    uint fingerprint = probe_keys[slot / 4u][slot % 4u];
    if (fingerprint == 0u) return;
    Probe probe = probes[slot];
    uint need = need_of(probe);
    if (need == 0u) return;

    float budget = float(field.rays) / float(field.packet_rays);
    // Unlit probes are served one parity at a time. Each cell has one corner of each, so an eighth reaches every cell.
    float for_unlit = 0.0, share = 0.0;
    for (uint parity = 0u; parity < CELL_CORNERS; ++parity) {
        float waiting = float(census.unlit[parity]), served = min(waiting, 0.75 * budget - for_unlit);
        if (probe.traced == 0u && parity == parity_of(probe)) share = served / waiting;
        for_unlit += served;
    }
    share += (budget - for_unlit) * float(need) / float(census.need);
    // Rounded by the golden-ratio sequence, so that a share below one packet comes round at even intervals.
    float dither = unit_float(fingerprint + frame.index * 0x9e3779b9u);
    uint count = min(uint(share + dither), max(MAX_PROBE_RAYS / field.packet_rays, 1u));
    if (count == 0u) return;

    uint first = atomicAdd(packet_list.count, count);
    count = min(count, field.max_packets - min(first, field.max_packets));
    if (count == 0u) return;
    atomicMax(packet_list.groups.x, ((first + count) * field.packet_rays + LIST_GROUP - 1u) / LIST_GROUP);
    for (uint i = 0u; i < count; ++i) packets[first + i] = ProbePacket(slot, probe.traced + i * field.packet_rays);
    probes[slot].first_packet = first;
    probes[slot].packets = count;
    uint index;
    LIST_APPEND(updated, index, 1u);
    updated_probes[index] = slot;
}
