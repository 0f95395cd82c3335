#include "scene/moving/movers.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace lambent::scene {

const glm::dmat4& Movers::sent(const Scene& scene, uint instance) {
    sent_.resize(scene.instances().size());
    const Placement& now = scene.instances()[instance];
    const lmb_instance handle = scene.instances().handle_at(instance);
    if (sent_[instance].handle != handle) sent_[instance] = {handle, now.world_from_mesh, now.deformation};
    return sent_[instance].world_from_mesh;
}

void Movers::arrange(gpu::Graph& graph, const Scene& scene, std::vector<Member> members, uint first_node,
                     uint first_leaf) {
    std::ranges::stable_sort(members, {}, [&](const Member& member) {
        if (member.tree) return 3;
        return !deforms(scene, member.instance) ? 2 : skins_.has(member.instance) ? 1 : 0;
    });
    params_ = {.count = static_cast<uint>(members.size()), .first_leaf = first_leaf};
    members_.clear();
    rigged_ = uvec2(0);
    std::vector<Mover> movers;
    uint joints = 0;
    uint weights = 0;
    uint stack_below = 0;
    for (const auto& [index, tree] : members) {
        const Placement& instance = scene.instances()[index];
        const Mesh& mesh = scene.meshes()[instance.mesh];
        members_.push_back(index);
        movers.push_back({index, params_.totals, mesh.first_vertex, mesh.first_rig, joints, weights,
                          tree ? tree->root : BVH_EMPTY, mesh.bounds.lo, mesh.bounds.hi});
        if (tree) {
            stack_below = std::max(stack_below, tree->stack_need + 1);
            continue;
        }
        ++params_.movers[BY_TRIANGLE];
        params_.totals[BY_TRIANGLE] += mesh.triangle_count;
        require(leaf_count() <= LMB_MAX_TRIANGLES, "the scene has more than {} deformed triangles", LMB_MAX_TRIANGLES);
        if (!deforms(scene, index)) continue;
        ++params_.movers[BY_VERTEX];
        params_.totals[BY_VERTEX] += mesh.vertex_count;
        if (!skins_.has(index)) rigged_ += uvec2(1, mesh.vertex_count);
        joints += mesh.joint_count;
        weights += mesh.target_count;
    }
    graph.reserve<DeformedVertex>(deformed_, params_.totals[BY_VERTEX]);
    if (empty()) return;

    constexpr uint stack_room = BVH_STACK_SIZE - 1 - GpuTree::join_stack_need;
    require_stack(stack_below, stack_room);
    flattened_.resize(graph, leaf_count(), first_node, stack_room);
    entered_.resize(graph, entered_count(), first_node + leaf_count(), stack_room - stack_below);
    graph.append<Mover>(movers_, 0, movers);
}

void Movers::send_poses(gpu::Graph& graph, const Scene& scene, const glm::dvec3& origin) {
    std::vector<mat4x3> transforms;
    std::vector<JointPose> joints;
    std::vector<vec2> weights;
    transforms.reserve(members_.size());
    for (const uint index : members_) {
        const Placement& instance = scene.instances()[index];
        Sent& sent = sent_[index];
        sent.world_from_mesh = instance.world_from_mesh;
        // Rounding must not give a hidden instance a volume.
        transforms.push_back(instance.hidden() ? mat4x3(0.0f) : mat4x3(relative_to(origin, instance.world_from_mesh)));

        const Deformation& now = instance.deformation;
        if (now.empty()) continue;
        if (sent.deformation.empty()) sent.deformation = scene.meshes()[instance.mesh].rest();
        const Deformation before = std::exchange(sent.deformation, now);
        for (size_t i = 0; i < now.joints.size(); ++i) joints.push_back({now.joints[i], before.joints[i]});
        for (size_t i = 0; i < now.weights.size(); ++i) weights.emplace_back(now.weights[i], before.weights[i]);
    }
    graph.append<mat4x3>(transforms_, 0, transforms);
    graph.append<JointPose>(joints_, 0, joints);
    graph.append<vec2>(weights_, 0, weights);
}

void Movers::move(gpu::Graph& graph, const Scene& scene, const glm::dvec3& origin, const Tree& still,
                  const gpu::Bundle& arrays, const gpu::Buffer& nodes) {
    send_poses(graph, scene, origin);
    const auto pass = [&](const char* kernel) {
        return graph.compute(kernel).use(arrays).read("movers", movers_).params(params_);
    };
    pass("moving/place").read("transforms", transforms_).write("items", entered_.items()).dispatch(params_.count);
    if (rigged_.y > 0) {
        MoverParams rigged = params_;
        rigged.totals[BY_VERTEX] = rigged_.y;
        pass("moving/deform")
            .params(rigged)
            .read("joints", joints_)
            .read("weights", weights_)
            .write("deformed", deformed_)
            .dispatch(rigged_.y);
    }
    for (uint i = rigged_.x, first = rigged_.y; i < params_.movers[BY_VERTEX]; ++i) {
        const Mesh& mesh = scene.meshes()[scene.instances()[members_[i]].mesh];
        skins_.pose(graph, mesh, members_[i], std::exchange(first, first + mesh.vertex_count), deformed_);
    }
    if (leaf_count() > 0) {
        pass("moving/flatten").read("deformed", deformed_).write("items", flattened_.items()).dispatch(leaf_count());
    }
    flattened_.fit(graph, nodes);
    entered_.fit(graph, nodes);
    GpuTree::join(graph, still, flattened_, entered_, nodes);
}

void Movers::add_to(gpu::Bundle& bundle) const {
    bundle.add({{"deformed", deformed_}});
}

}  // namespace lambent::scene
