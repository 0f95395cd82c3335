#pragma once

#include <array>

#include "gpu/graph.hpp"

namespace lambent::render {

// The buffers behind count_rays(). Passes that are to overlap take different lanes, since a shared one would order
// them.
class RayCounters {
public:
    void clear(gpu::Graph& graph) {
        for (gpu::Buffer& counter : counters_) graph.assign(counter, std::vector{0u});
    }

    const gpu::Buffer& lane(size_t index) const { return counters_.at(index); }

    // Adds the counts to this frame's statistics.
    void report(gpu::Graph& graph) const {
        for (const gpu::Buffer& counter : counters_) {
            graph.read_back(counter, [](const void* count, gpu::FrameStats& stats) {
                stats.rays += *static_cast<const uint*>(count);
            });
        }
    }

private:
    std::array<gpu::Buffer, 3> counters_;
};

}  // namespace lambent::render
