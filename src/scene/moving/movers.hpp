#pragma once

#include "scene/gpu_tree/gpu_tree.hpp"
#include "scene/host/skins.hpp"
#include "scene/moving/params.h"
#include "scene/scene.hpp"

namespace lambent::scene {

// The instances that are not part of the still geometry, and the two trees that the GPU keeps over them: one over the
// triangles of those that are flattened into world space, and one over the rest, which rays enter.
class Movers {
public:
    struct Member {
        uint instance;
        const Tree* tree;  // its mesh's, or null to flatten it
    };

    // The transform that the GPU last got for an instance, which `move` measures its motion from.
    const glm::dmat4& sent(const Scene& scene, uint instance);
    // Takes the nodes and leaves from the given ones on.
    void arrange(gpu::Graph& graph, const Scene& scene, std::vector<Member> members, uint first_node, uint first_leaf);
    // Poses the members, and makes node 0 the root over them and `still`. `arrays` holds the scene's meshes and
    // materials, and writable "leaves" and "instances".
    void move(gpu::Graph& graph, const Scene& scene, const glm::dvec3& origin, const Tree& still,
              const gpu::Bundle& arrays, const gpu::Buffer& nodes);

    HostSkins& skins() { return skins_; }
    bool deforms(const Scene& scene, uint instance) const {
        return !scene.instances()[instance].deformation.empty() || skins_.has(instance);
    }
    const std::vector<uint>& members() const { return members_; }  // those that rays enter come last
    bool has_deformed() const { return params_.totals[BY_VERTEX] > 0; }
    bool empty() const { return members_.empty(); }
    uint node_count() const { return leaf_count() + entered_count(); }
    uint leaf_count() const { return params_.totals[BY_TRIANGLE]; }
    uint entered_count() const { return params_.count - params_.movers[BY_TRIANGLE]; }
    void add_to(gpu::Bundle& bundle) const;

private:
    struct Sent {
        lmb_instance handle = 0;
        glm::dmat4 world_from_mesh;
        Deformation deformation;
    };
    void send_poses(gpu::Graph& graph, const Scene& scene, const glm::dvec3& origin);

    std::vector<uint> members_;
    std::vector<Sent> sent_;  // by instance
    MoverParams params_{};
    uvec2 rigged_{0};  // how many follow joints or targets, and their vertices
    HostSkins skins_;
    GpuTree flattened_;
    GpuTree entered_;
    gpu::Buffer movers_;
    gpu::Buffer transforms_;
    gpu::Buffer joints_;
    gpu::Buffer weights_;
    gpu::Buffer deformed_;
};

}  // namespace lambent::scene
