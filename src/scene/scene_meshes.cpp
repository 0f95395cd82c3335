// The part of Scene that adds and removes meshes, and numbers their emissive triangles.
#include "scene/scene.hpp"
#include "scene/validate.hpp"

namespace lambent::scene {
namespace {

template <class Emits>
std::vector<uint> list_emitters(const Mesh& mesh, const Emits& emits) {
    std::vector<uint> emitters;
    for (const Part& part : mesh.parts) {
        for (uint i = 0; emits(part.material) && i < part.triangle_count; ++i) emitters.push_back(part.offset + i);
    }
    return emitters;
}

uint delta_count(const Mesh& mesh) {
    return mesh.data ? static_cast<uint>(mesh.data->rigs.deltas.size()) : 0;
}

}  // namespace

template <class Desc>
lmb_mesh Scene::add_mesh_of(const Desc& desc) {
    validate(desc, materials_, triangle_count_);
    std::vector<uint> materials;
    for (const auto& part : std::span(desc.parts, desc.part_count))
        materials.push_back(materials_.slot_of(part.material));
    Mesh made = make_mesh(desc, materials);
    made.emitters = list_emitters(made, [&](uint material) { return looks_[material].has_emitted; });
    require(uint64_t{vertices_.end()} + made.vertex_count < NONE, "mesh '{}' takes the scene past 2^32 vertices",
            made.name);
    for (RangeAllocator* array : {&triangles_, &vertices_, &rigs_, &deltas_}) array->prepare();

    const uint slot = meshes_.add(std::move(made));
    Mesh& mesh = meshes_[slot];
    mesh.first_triangle = triangles_.take(mesh.triangle_count);
    mesh.first_vertex = vertices_.take(mesh.vertex_count);
    if (mesh.first_rig != NONE) mesh.first_rig = rigs_.take(mesh.vertex_count);
    mesh.first_delta = deltas_.take(delta_count(mesh));
    for (const Part& part : mesh.parts) materials_.count_users(part.material, 1);
    triangle_count_ += mesh.triangle_count;
    ++revisions_.assets;
    return meshes_.handle_at(slot);
}

lmb_mesh Scene::add_mesh(const lmb_mesh_desc& desc) {
    return add_mesh_of(desc);
}

lmb_mesh Scene::add_mesh(const lmb_device_mesh_desc& desc) {
    return add_mesh_of(desc);
}

void Scene::fill_mesh(uint slot, MeshData data) {
    Mesh& mesh = meshes_[slot];
    mesh.data = std::make_shared<MeshData>(std::move(data));
    mesh.source.reset();
    mesh.bounds = mesh.data->bounds();
    ++revisions_.assets;
    ++revisions_.instances;
    revisions_.lamps += !mesh.emitters.empty();
}

void Scene::remove_mesh(lmb_mesh mesh) {
    const Mesh old = meshes_.remove(mesh);
    triangles_.give({old.first_triangle, old.triangle_count});
    vertices_.give({old.first_vertex, old.vertex_count});
    if (old.first_rig != NONE) rigs_.give({old.first_rig, old.vertex_count});
    deltas_.give({old.first_delta, delta_count(old)});
    for (const Part& part : old.parts) materials_.count_users(part.material, -1);
    triangle_count_ -= old.triangle_count;
    ++revisions_.assets;
}

// Makes a material's triangles emitters. All that can fail comes first.
void Scene::start_emitting(uint material) {
    std::vector<std::vector<uint>> lists;
    for (const Mesh& mesh : meshes_) {
        lists.push_back(list_emitters(mesh, [&](uint each) { return each == material || looks_[each].has_emitted; }));
    }
    RangeAllocator ranges;
    std::vector<uint> firsts;
    for (const Placement& instance : instances_) {
        const size_t count = instance.removed ? 0 : lists[instance.mesh].size();
        validate_emitter_count(ranges.end() + count);
        firsts.push_back(ranges.take(static_cast<uint>(count)));
    }

    looks_[material].has_emitted = true;
    emitters_ = std::move(ranges);
    for (uint slot = 0; slot < meshes_.size(); ++slot) {
        if (lists[slot].size() != meshes_[slot].emitters.size()) meshes_.touch(slot);
        meshes_[slot].emitters = std::move(lists[slot]);
    }
    for (uint slot = 0; slot < instances_.size(); ++slot) {
        if (std::exchange(instances_[slot].first_emitter, firsts[slot]) != firsts[slot]) rearrange(slot);
    }
    ++revisions_.assets;
}

}  // namespace lambent::scene
