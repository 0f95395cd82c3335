#pragma once

#include "gpu/graph.hpp"
#include "scene/scene.hpp"

namespace lambent::scene {

// The sky on the GPU: the panorama that the camera sees, and the grid of SkyCells that lights the scene.
class GpuSky {
public:
    void build(gpu::Graph& graph, const Sky& sky);

    const SkyInfo& info() const { return info_; }
    void add_to(gpu::Bundle& bundle) const;

private:
    SkyInfo info_{};
    gpu::Image panorama_;
    gpu::Buffer cells_;
};

}  // namespace lambent::scene
