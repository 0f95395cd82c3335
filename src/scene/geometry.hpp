#pragma once

#include "scene/mesh_arrays.hpp"
#include "scene/moving/movers.hpp"
#include "scene/still_job.hpp"

namespace lambent::scene {

// The hierarchy on the GPU: a StillLayout from the CPU, then drafts, then Movers. Whatever has moved or come since that
// layout was built is left to the movers, until there is enough of it to be worth another build.
// In all calls, `arrays` holds the scene's meshes and materials.
class Geometry {
public:
    // Leaves that rays can reach, in world space or in an instance's.
    struct Piece {
        Range leaves;
        uint instance;  // or NONE
    };
    // Each grows when that changes.
    struct Versions {
        uint64_t fixed_leaves = 0;  // those that the movers do not write
        uint64_t pieces = 0;
        uint64_t poses = 0;

        bool operator==(const Versions&) const = default;
    };

    // Returns whether an instance is skinned by the host for the first time.
    bool receive_skins(gpu::Graph& graph, Scene& scene) {
        return movers_.skins().receive(graph, scene, scene.take_vertices());
    }
    // Notes a change in the set of instances, or in which of them move. Call `arrange` next.
    void follow(const Scene& scene, const MeshArrays& meshes);
    bool outgrown(bool background) const;
    bool building() const { return job_ != nullptr; }
    // Replaces any build under way. A small one is never worth a thread.
    void start_build(const Scene& scene, const glm::dvec3& origin, bool background);
    // Returns whether the new layout has taken over. If so, call `follow` next.
    bool advance_build(gpu::Graph& graph, const Scene& scene, size_t bytes);
    // Call `move` next.
    void arrange(gpu::Graph& graph, const Scene& scene, const gpu::Bundle& arrays);
    // Follows a change in materials' flags, if there has been one. Call `move` next.
    void revise(gpu::Graph& graph, const Scene& scene, const gpu::Bundle& arrays);
    void move(gpu::Graph& graph, const Scene& scene, const gpu::Bundle& arrays);

    const glm::dvec3& origin() const { return still_.origin; }
    uint root() const { return movers_.empty() ? still_.top.root : 0; }
    bool has_instances() const { return still_.enters || movers_.entered_count() > 0; }
    bool has_deformed() const { return movers_.has_deformed(); }
    void add_to(gpu::Bundle& bundle) const;

    const Versions& versions() const { return versions_; }
    std::vector<Piece> pieces(const Scene& scene) const;
    // Where the drafts' leaves begin, and the movers'.
    std::array<uint, 2> leaf_borders() const { return {built_leaf_count_, leaf_count_}; }

private:
    void rehome(const Scene& scene, uint instance);
    void choose_movers(const Scene& scene, const MeshArrays& meshes);
    void send_records(gpu::Graph& graph, const Scene& scene);
    void draft(gpu::Graph& graph, const Scene& scene, uint mesh, const gpu::Bundle& arrays);
    gpu::Bundle with_outputs(gpu::Bundle arrays) const;

    StillLayout still_;  // its stamp, residents and meshes are kept up to date
    std::unique_ptr<StillJob> job_;
    size_t dead_weight_ = 0;     // of what has left the layout
    size_t waiting_weight_ = 0;  // of what a new one would take from the movers and drafts
    std::vector<uint> changed_;  // instances whose records are out of date
    std::vector<Movers::Member> chosen_;
    bool needs_revising_ = false;
    Versions versions_;

    uint built_leaf_count_ = 0;
    // With the drafts. Node 0 and all after these are the movers'.
    uint node_count_ = 0;
    uint leaf_count_ = 0;
    GpuTree drafter_;
    Movers movers_;
    gpu::Buffer nodes_;
    gpu::Buffer leaves_;
    gpu::Buffer instances_;
};

}  // namespace lambent::scene
