#pragma once

#include "gpu/graph.hpp"
#include "scene/bvh_builder.hpp"
#include "scene/scene.hpp"

namespace lambent::scene {

// The two-level hierarchy on the GPU. Instances that have never moved are merged into one tree in world space, as far
// as a triangle budget allows, which spares rays the overlap of their boxes. The top level holds that tree and the
// rest.
class Geometry {
public:
    void build(gpu::Graph& graph, const Scene& scene, const glm::dvec3& origin);
    // Follows the instances' new poses. False, with nothing done, if a merged one has moved: call `build`.
    bool follow(gpu::Graph& graph, const Scene& scene, const glm::dvec3& origin);

    // Whether the instances on the GPU hold motion, which the next `follow` clears.
    bool in_motion() const { return in_motion_; }
    uint root() const { return top_.root; }
    void add_to(gpu::Bundle& bundle) const;

private:
    struct MeshTree {
        Tree tree;
        glm::dvec3 center{0.0};  // subtracted from its vertices
    };
    void choose_merged(const Scene& scene);

    std::vector<bool> merged_;          // by instance
    std::vector<glm::dmat4> previous_;  // likewise: world from mesh
    bool in_motion_ = false;
    Tree world_;
    std::vector<MeshTree> meshes_;
    Tree top_;
    bool has_instances_ = false;
    bool has_cutouts_ = false;
    gpu::Buffer nodes_;  // room for the top level comes first
    gpu::Buffer leaf_triangles_;
    gpu::Buffer instances_;
};

}  // namespace lambent::scene
