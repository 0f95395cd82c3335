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

const char* Scene::mesh_name(lmb_instance instance) const {
    if (!instances_.contains(instance)) return "";
    const Placement& placement = instances_[instances_.slot_of(instance)];
    return (placement.name.empty() ? meshes_[placement.mesh].name : placement.name).c_str();
}

void Scene::name_instance(lmb_instance instance, const char* name) {
    placement_of(instance).name = name;
}

// Notes that an instance has come or gone, or needs another place in the hierarchy.
void Scene::rearrange(uint instance) {
    instances_.touch(instance);
    ++revisions_.instances;
    revisions_.lamps += !meshes_[instances_[instance].mesh].emitters.empty();
}

// Notes a new pose.
void Scene::touch(uint instance) {
    if (!std::exchange(instances_[instance].moving, true)) rearrange(instance);
    ++revisions_.poses;
    revisions_.emitter_poses += !meshes_[instances_[instance].mesh].emitters.empty();
}

glm::dmat4 Scene::stored_transform(uint mesh, const glm::dmat4& world_from_mesh) const {
    validate(world_from_mesh, "an instance");
    return relative_to(-offset_, glm::translate(world_from_mesh, glm::dvec3(meshes_[mesh].center)));
}

lmb_instance Scene::add_instance(lmb_mesh mesh, const glm::dmat4& world_from_mesh) {
    const uint shape = meshes_.slot_of(mesh);
    const auto emitter_count = static_cast<uint>(meshes_[shape].emitters.size());
    validate_emitter_count(size_t{emitters_.next(emitter_count)} + emitter_count);
    emitters_.prepare();
    const uint slot = instances_.add({shape, stored_transform(shape, world_from_mesh)});
    instances_[slot].first_emitter = emitters_.take(emitter_count);
    meshes_.count_users(shape, 1);
    rearrange(slot);
    return instances_.handle_at(slot);
}

void Scene::remove_instance(lmb_instance instance) {
    const uint slot = instances_.slot_of(instance);
    const Placement old = instances_.remove(
        instance, {.mesh = instances_[slot].mesh, .world_from_mesh = glm::dmat4(1.0), .removed = true});
    emitters_.give({old.first_emitter, static_cast<uint>(meshes_[old.mesh].emitters.size())});
    meshes_.count_users(old.mesh, -1);
    masked_instances_ -= old.mask != 0;
    given_vertices_.erase(slot);
    rearrange(slot);
}

void Scene::hide_instance(lmb_instance instance, uint hidden_from) {
    const uint slot = instances_.slot_of(instance);
    const uint old = std::exchange(instances_[slot].mask, hidden_from);
    if (old == hidden_from) return;
    masked_instances_ += uint{hidden_from != 0} - uint{old != 0};
    instances_.touch(slot);
    ++revisions_.instances;
}

void Scene::mark_moving(lmb_instance instance) {
    const uint slot = instances_.slot_of(instance);
    if (!std::exchange(instances_[slot].moving, true)) rearrange(slot);
}

void Scene::move_instance(lmb_instance instance, const glm::dmat4& world_from_mesh) {
    const uint slot = instances_.slot_of(instance);
    const glm::dmat4 stored = stored_transform(instances_[slot].mesh, world_from_mesh);
    if (std::exchange(instances_[slot].world_from_mesh, stored) != stored) touch(slot);
}

// The instance's deformation, for a change to be written to it.
Deformation& Scene::deform(uint instance) {
    Placement& placement = instances_[instance];
    if (placement.deformation.empty()) {
        placement.deformation = meshes_[placement.mesh].rest();
        rearrange(instance);
    }
    touch(instance);
    return placement.deformation;
}

void Scene::set_joints(lmb_instance instance, std::span<const float> matrices) {
    const uint slot = instances_.slot_of(instance);
    const Mesh& mesh = meshes_[instances_[slot].mesh];
    require(matrices.size() / 16 >= mesh.joint_count, "mesh '{}' has {} joints, but {} matrices were given", mesh.name,
            mesh.joint_count, matrices.size() / 16);
    validate(matrices, "joint matrices");
    std::vector<mat4x3> joints(mesh.joint_count);
    for (size_t i = 0; i < joints.size(); ++i) joints[i] = mat4x3(glm::make_mat4(&matrices[16 * i]));
    if (joints != instances_[slot].deformation.joints) deform(slot).joints = std::move(joints);
}

void Scene::set_morph_weights(lmb_instance instance, std::span<const float> weights) {
    const uint slot = instances_.slot_of(instance);
    const Placement& placement = instances_[slot];
    const Mesh& mesh = meshes_[placement.mesh];
    require(weights.size() == mesh.target_count, "mesh '{}' has {} morph targets, but {} weights were given", mesh.name,
            mesh.target_count, weights.size());
    validate(weights, "morph weights");
    const bool same = placement.deformation.empty() ? std::ranges::equal(weights, mesh.rest().weights)
                                                    : std::ranges::equal(weights, placement.deformation.weights);
    if (!same) deform(slot).weights.assign(weights.begin(), weights.end());
}

void Scene::set_vertices(lmb_instance instance, const lmb_vertex_streams& vertices) {
    const uint slot = instances_.slot_of(instance);
    const Mesh& mesh = meshes_[instances_[slot].mesh];
    require(mesh.first_rig == NONE, "mesh '{}' has joints or morph targets, so its vertices cannot be set", mesh.name);
    validate(vertices, mesh.name.c_str());
    require(vertices.count == mesh.vertex_count, "mesh '{}' has {} vertices, but {} were given", mesh.name,
            mesh.vertex_count, vertices.count);
    given_vertices_[slot] = vertices;
    if (!std::exchange(instances_[slot].host_skinned, true)) rearrange(slot);
    touch(slot);
}

}  // namespace lambent::scene
