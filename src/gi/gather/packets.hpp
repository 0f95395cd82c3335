#pragma once

#include <cmath>

#include "gi/gather/params.h"
#include "gi/surface_cache/surface_cache.hpp"

namespace lambent::gi {

// Shares are rounded at random, so a frame may go over its budget, most of all when they shift. The lists have room for
// half as much again, since thread order would pick the losers.
inline PacketBudget packet_budget(uint rays, uint packet_rays) {
    const uint packets = rays / packet_rays + 1;
    return {rays, packet_rays, (packets + static_cast<uint>(6.0 * std::sqrt(packets))) * 3 / 2};
}

// What packets.glsl declares, and the rays' results.
struct RayPackets {
    gpu::Buffer packets;
    gpu::Buffer runs;
    gpu::Buffer rays;

    // Also begins the cache's frame.
    void begin(const render::FrameContext& context, const PacketBudget& budget, SurfaceCache& cache) {
        const uint max_rays = budget.max_packets * budget.packet_rays;
        if (!packets) {
            packets = context.graph.list<Packet>(budget.max_packets);
            runs = context.graph.list<PacketRun>(budget.max_packets);
            rays = context.graph.buffer<GatherRay>(max_rays);
        }
        context.graph.clear_list(packets);
        context.graph.clear_list(runs);
        cache.begin(context, budget.rays, max_rays);
    }

    gpu::Bundle bundle() const {
        return {{{"packet_list", packets, true}, {"run_list", runs, true}, {"gather_rays", rays, true}}};
    }
};

}  // namespace lambent::gi
