// A frame's rays, shared out in packets among probes or surfels.
#ifndef LAMBENT_GI_GATHER_PACKETS_GLSL
#define LAMBENT_GI_GATHER_PACKETS_GLSL

#include "gi/gather/params.h"
#include "gpu/containers.glsl"
#include "render/frame.glsl"

// clang-format off
buffer Packets { WorkList packet_list; Packet packets[]; };
buffer PacketRuns { WorkList run_list; PacketRun packet_runs[]; };
// clang-format on

const uint MAX_RAYS_EACH = 256u;  // in a frame

// Gives an owner about `share` packets, if the lists have room. A group of the pass over the runs takes
// `runs_per_group`.
void schedule(PacketBudget budget, uint slot, float share, uint seed, uint first_ray, uint traits,
              uint runs_per_group) {
    // Rounded by the golden-ratio sequence, so that a share below one packet comes round at even intervals.
    float dither = unit_float(seed + frame.index * 0x9e3779b9u);
    uint count = min(uint(share + dither), max(MAX_RAYS_EACH / budget.packet_rays, 1u));
    if (count == 0u) return;

    uint first = atomicAdd(packet_list.count, count);
    count = min(count, budget.max_packets - min(first, budget.max_packets));
    if (count == 0u) return;
    atomicMax(packet_list.groups.x, ((first + count) * budget.packet_rays + LIST_GROUP - 1u) / LIST_GROUP);
    for (uint i = 0u; i < count; ++i) packets[first + i] = Packet(slot, first_ray + i * budget.packet_rays, traits);
    uint index;
    LIST_APPEND(run_list, index, runs_per_group);
    packet_runs[index] = PacketRun(slot, first, count);
}

// This thread's owner and ray, in a pass over the packets.
bool this_ray(PacketBudget budget, out Packet ray) {
    uint packet = gl_GlobalInvocationID.x / budget.packet_rays;
    if (packet >= min(packet_list.count, budget.max_packets)) return false;
    ray = packets[packet];
    ray.first_ray += gl_GlobalInvocationID.x % budget.packet_rays;
    return true;
}

// This thread's run, in a pass that gives each a team. Teams past the end of the list get a run of no packets.
PacketRun team_run() {
    uint index = gl_GlobalInvocationID.x / TEAM_THREADS;
    if (index >= run_list.count) return PacketRun(0u, 0u, 0u);
    return packet_runs[index];
}

#endif
