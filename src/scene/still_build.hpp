#pragma once

#include "scene/bvh_builder.hpp"
#include "scene/scene.hpp"

namespace lambent::scene {

// How many triangles of rigid movers are flattened. If all are, no ray pays for the code that enters instances.
constexpr size_t max_flattened_triangles = 131'072;

// What a build needs of one instance.
struct Placed {
    enum class Kind : uint8_t { vacant, still, rigid_mover, other };

    Placed(const Scene& scene, uint instance);
    // `root` is its mesh's, if the still top level holds it.
    Instance record(const glm::dvec3& origin, uint root, bool merged) const;

    glm::dmat4 world_from_mesh;
    lmb_instance handle;
    uint mesh;
    uint first_triangle;
    uint first_vertex;
    uint first_emitter;
    uint mask;
    Kind kind;
};

// A copy of what a build reads, so that it can run while the scene changes.
struct Snapshot {
    struct Shape {
        lmb_mesh handle;
        uint first_triangle;
        uint triangle_count;
        Box bounds;
        std::shared_ptr<const MeshData> data;
    };

    Snapshot(const Scene& scene, const glm::dvec3& about);

    glm::dvec3 origin;
    uint64_t stamp;           // of the instances
    uint64_t flags_revision;  // of the materials
    std::vector<Placed> instances;
    std::vector<Shape> meshes;
    std::vector<Material> materials;
};

// Where an instance is in the hierarchy.
struct Resident {
    enum class Home : uint8_t { none, merged, still_top_level, movers };

    lmb_instance handle = 0;
    uint weight = 0;  // its share of the build: its triangles if merged, else 1
    uint mask = 0;
    Home home = Home::none;
};

struct MeshTree {
    lmb_mesh handle = 0;  // 0 if there is no tree
    Tree tree;
    Range leaves;
    bool draft = false;  // the GPU made it, quickly and less well
};

// The trees that the CPU builds. Instances that have never moved are merged into one tree in world space, as far as a
// triangle budget allows, which spares rays the overlap of their boxes; a top level holds that tree and the other still
// instances. Meshes that rays enter get a tree each.
struct StillLayout {
    glm::dvec3 origin{0.0};
    uint64_t stamp = 0;
    uint64_t flags_revision = 0;
    std::vector<Resident> residents;  // by instance
    std::vector<MeshTree> meshes;
    Tree top;
    Range merged;         // its leaves
    bool enters = false;  // whether the top level holds instances
    size_t weight = 0;    // of all its residents and meshes
};

struct StillBuild {
    StillLayout layout;
    Tail<BvhNode> nodes;  // node 0 is left for Movers
    Tail<BvhTriangle> leaves;
    std::vector<Instance> records;
};

StillBuild build_still(const Snapshot& scene);

// For each mesh, whether its `triangles` fit in what earlier meshes have left of a budget.
std::vector<bool> within_budget(std::span<const size_t> triangles, size_t budget);

}  // namespace lambent::scene
