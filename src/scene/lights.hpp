#pragma once

#include "gpu/graph.hpp"
#include "scene/scene.hpp"

namespace lambent::scene {

// Suns in a list, and lamps and emissive triangles in a tree that a kernel descends towards the ones that matter at a
// point (Conty Estevez and Kulla 2018, "Importance Sampling of Many Lights with Adaptive Tree Splitting").
class Lights {
public:
    // If `for_anything`, kernels get their code for lamps and emitters even while there are none.
    explicit Lights(bool for_anything) : for_anything_(for_anything) {}

    void build_suns(gpu::Graph& graph, const Scene& scene);
    // Unless `rebuild`, only emissive instances have moved. `geometry` holds the meshes and the posed instances.
    void update_tree(gpu::Graph& graph, const Scene& scene, const glm::dvec3& origin, bool rebuild,
                     const gpu::Bundle& geometry);

    uint sun_count() const { return sun_count_; }
    void add_to(gpu::Bundle& bundle) const;

private:
    void build_tree(gpu::Graph& graph, const Scene& scene, const glm::dvec3& origin);

    bool for_anything_;
    uint node_count_ = 0;
    bool has_deformed_ = false;
    uint sun_count_ = 0;
    bool has_lamps_ = false;
    bool has_emitters_ = false;
    gpu::Buffer suns_;
    gpu::Buffer lamps_;
    gpu::Buffer emitters_;
    gpu::Buffer nodes_;
    gpu::Buffer refits_;
};

}  // namespace lambent::scene
