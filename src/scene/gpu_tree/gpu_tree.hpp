#pragma once

#include "gpu/graph.hpp"
#include "scene/bvh_builder.hpp"
#include "scene/gpu_tree/params.h"

namespace lambent::scene {

// A tree over boxes that kernels write. It is refitted on the GPU, and rebuilt there when that has made it costly.
// Items keep their references, so a rebuild leaves earlier Hits valid.
class GpuTree {
public:
    // The tree takes `count` nodes from `first_node` on. Rays push at most `stack_room` entries in it.
    void resize(gpu::Graph& graph, uint count, uint first_node, uint stack_room);
    // An array of TreeItem, to be filled before each `fit`.
    const gpu::Buffer& items() const { return items_; }
    void fit(gpu::Graph& graph, const gpu::Buffer& nodes);

    // Makes `node` the root over this tree alone.
    void crown(gpu::Graph& graph, uint node, const gpu::Buffer& nodes) const;
    // Makes node 0 the root over three trees. Rays push join_stack_need entries there.
    static void join(gpu::Graph& graph, const Tree& still, const GpuTree& first, const GpuTree& second,
                     const gpu::Buffer& nodes);
    static constexpr uint join_stack_need = 2;

private:
    // The summed area of the nodes, as read back since the latest sort.
    struct Costs {
        float least = std::numeric_limits<float>::infinity();
        float latest = 0.0f;
    };
    void climb(gpu::Graph& graph, bool sorted) const;
    void join_with(gpu::Graph& graph, const GpuTree& second, const JoinParams& params, const gpu::Buffer& nodes) const;
    void sort(gpu::Graph& graph);

    TreeParams params_{};
    std::shared_ptr<Costs> costs_;  // null until the items are sorted
    gpu::Buffer items_;
    gpu::History keys_;
    gpu::Buffer children_;
    gpu::Buffer arrivals_;
    gpu::Buffer state_;
};

// Refuses trees that need more than the traversal's stack.
void require_stack(uint need, uint room);

}  // namespace lambent::scene
