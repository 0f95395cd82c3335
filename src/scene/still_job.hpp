#pragma once

#include <future>

#include "gpu/graph.hpp"
#include "scene/still_build.hpp"

namespace lambent::scene {

// A StillBuild on its way to the GPU: made on another thread, then sent over several frames to buffers of its own.
class StillJob {
public:
    // Unless `background`, the first call of `advance` does it all.
    StillJob(const Scene& scene, const glm::dvec3& origin, bool background);

    // Sends about this much more, if the build has finished. Returns whether all of it is on the GPU.
    bool advance(gpu::Graph& graph, size_t bytes);

    // Valid once it is.
    StillLayout layout;
    uint node_count = 0;
    uint leaf_count = 0;
    gpu::Buffer nodes;
    gpu::Buffer leaves;
    gpu::Buffer instances;

private:
    bool background_;
    std::future<StillBuild> job_;
    std::future<void> freeing_;
    StillBuild build_;
    size_t sent_bytes_ = 0;
};

}  // namespace lambent::scene
