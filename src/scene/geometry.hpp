#pragma once

#include "scene/moving/movers.hpp"

namespace lambent::scene {

// The hierarchy on the GPU. Instances that have never moved are merged into one tree in world space, as far as a
// triangle budget allows, which spares rays the overlap of their boxes; a top level holds that tree and the other still
// instances. The CPU builds those. Whatever moves, or comes later, is left to Movers.
// `arrays` holds the scene's meshes and materials.
class Geometry {
public:
    // Follows a change in the set of instances, or in which of them move. Call `move` next.
    void arrange(gpu::Graph& graph, const Scene& scene, const glm::dvec3& origin, bool afresh,
                 const gpu::Bundle& arrays);
    void move(gpu::Graph& graph, const Scene& scene, const glm::dvec3& origin, const gpu::Bundle& arrays);
    // Follows a change in materials' alpha modes or sidedness. Call `move` next.
    void revise(gpu::Graph& graph, const gpu::Bundle& arrays) const;

    uint root() const { return movers_.empty() ? still_.root : 0; }
    void add_to(gpu::Bundle& bundle) const;

private:
    enum class Home : uint8_t { merged, still_top_level, movers };
    // What is about to be added to the GPU's arrays.
    struct Additions {
        Tail<BvhNode> nodes;
        Tail<BvhTriangle> leaves;
    };

    bool outgrown(const Scene& scene) const;
    void build_still(const Scene& scene, const glm::dvec3& origin, Additions& additions);
    const Tree& mesh_tree(const Scene& scene, uint mesh, Additions& additions);
    std::vector<Movers::Member> choose_movers(const Scene& scene, Additions& additions);
    gpu::Bundle with_outputs(gpu::Bundle arrays) const;

    std::vector<Home> homes_;  // by instance
    std::vector<std::optional<Tree>> meshes_;
    Tree still_;
    bool enters_still_ = false;  // whether its top level holds instances
    // Of those that the CPU has built. Node 0 and all after these are the movers'.
    uint node_count_ = 0;
    uint leaf_count_ = 0;
    Movers movers_;
    gpu::Buffer nodes_;
    gpu::Buffer leaves_;
    gpu::Buffer instances_;
};

}  // namespace lambent::scene
