// The part of Scene that places, poses and removes instances.
#include <algorithm>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "core/error.hpp"
#include "scene/scene.hpp"
#include "scene/validate.hpp"

namespace lambent::scene {

bool Placement::hidden() const {
    return glm::determinant(glm::dmat3(world_from_mesh)) == 0.0;
}

Placement& Scene::placement_of(lmb_instance instance) {
    require(instance >= 1 && instance <= instances_.size(), "there is no instance {}", instance);
    require(!instances_[instance - 1].removed, "instance {} has been removed", instance);
    return instances_[instance - 1];
}

const char* Scene::mesh_name(lmb_instance instance) const {
    if (instance == 0) return "";
    const Placement& placement = instances_.at(instance - 1);
    return (placement.name.empty() ? meshes_[placement.mesh].name : placement.name).c_str();
}

void Scene::name_instance(lmb_instance instance, const char* name) {
    placement_of(instance).name = name;
}

void Scene::number_emitters() {
    emitter_count_ = 0;
    for (Placement& placement : instances_) {
        placement.first_emitter = emitter_count_;
        if (!placement.removed) emitter_count_ += static_cast<uint>(meshes_[placement.mesh].emitters.size());
    }
}

// Notes that an instance has come or gone, or needs another place in the hierarchy.
void Scene::rearrange(const Placement& placement) {
    ++revisions_.instances;
    revisions_.lamps += !meshes_[placement.mesh].emitters.empty();
}

// Notes a new pose.
void Scene::touch(Placement& placement) {
    if (!std::exchange(placement.moving, true)) rearrange(placement);
    ++revisions_.poses;
    revisions_.emitter_poses += !meshes_[placement.mesh].emitters.empty();
}

lmb_instance Scene::add_instance(lmb_mesh mesh, const glm::dmat4& world_from_mesh) {
    require(mesh >= 1 && mesh <= meshes_.size(), "there is no mesh {}", mesh);
    validate(world_from_mesh, "an instance");
    const Mesh& shape = meshes_[mesh - 1];
    require(emitter_count_ + shape.emitters.size() <= LMB_MAX_TRIANGLES,
            "the scene has more than {} emissive triangles", LMB_MAX_TRIANGLES);
    instances_.push_back({mesh - 1, glm::translate(world_from_mesh, glm::dvec3(shape.center)), emitter_count_});
    emitter_count_ += static_cast<uint>(shape.emitters.size());
    rearrange(instances_.back());
    return static_cast<uint>(instances_.size());
}

void Scene::remove_instance(lmb_instance instance) {
    Placement& placement = placement_of(instance);
    placement.removed = true;
    placement.deformation = {};
    if (!meshes_[placement.mesh].emitters.empty()) number_emitters();
    rearrange(placement);
}

void Scene::set_mask(Placement& placement, uint mask) {
    if (std::exchange(placement.mask, mask) == mask) return;
    ++revisions_.instances;
    ++revisions_.triangle_flags;
}

void Scene::hide_instance(lmb_instance instance, uint hidden_from) {
    Placement& placement = placement_of(instance);
    set_mask(placement, placement.mask >> GROUP_SHIFT << GROUP_SHIFT | hidden_from);
}

void Scene::set_group(lmb_instance instance, uint16_t group) {
    Placement& placement = placement_of(instance);
    set_mask(placement, placement.mask % (1u << GROUP_SHIFT) | uint{group} << GROUP_SHIFT);
}

void Scene::mark_moving(lmb_instance instance) {
    Placement& placement = placement_of(instance);
    if (!std::exchange(placement.moving, true)) rearrange(placement);
}

void Scene::move_instance(lmb_instance instance, const glm::dmat4& world_from_mesh) {
    Placement& placement = placement_of(instance);
    validate(world_from_mesh, "an instance");
    const glm::dmat4 centered = glm::translate(world_from_mesh, glm::dvec3(meshes_[placement.mesh].center));
    if (std::exchange(placement.world_from_mesh, centered) != centered) touch(placement);
}

// The instance's deformation, for a change to be written to it.
Deformation& Scene::deform(Placement& placement) {
    if (placement.deformation.empty()) {
        placement.deformation = meshes_[placement.mesh].rest();
        rearrange(placement);
    }
    touch(placement);
    return placement.deformation;
}

void Scene::set_joints(lmb_instance instance, std::span<const float> matrices) {
    Placement& placement = placement_of(instance);
    const Mesh& mesh = meshes_[placement.mesh];
    require(matrices.size() / 16 >= mesh.joint_count, "mesh '{}' has {} joints, but {} matrices were given", mesh.name,
            mesh.joint_count, matrices.size() / 16);
    validate(matrices, "joint matrices");
    std::vector<mat4x3> joints(mesh.joint_count);
    for (size_t i = 0; i < joints.size(); ++i) joints[i] = mat4x3(glm::make_mat4(&matrices[16 * i]));
    if (joints != placement.deformation.joints) deform(placement).joints = std::move(joints);
}

void Scene::set_morph_weights(lmb_instance instance, std::span<const float> weights) {
    Placement& placement = placement_of(instance);
    const Mesh& mesh = meshes_[placement.mesh];
    require(weights.size() == mesh.target_count, "mesh '{}' has {} morph targets, but {} weights were given", mesh.name,
            mesh.target_count, weights.size());
    validate(weights, "morph weights");
    const bool same = placement.deformation.empty() ? std::ranges::equal(weights, mesh.rest().weights)
                                                    : std::ranges::equal(weights, placement.deformation.weights);
    if (!same) deform(placement).weights.assign(weights.begin(), weights.end());
}

}  // namespace lambent::scene
