#pragma once

#include <lambent/toon.h>

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/box.hpp"
#include "scene/rigs.hpp"

namespace lambent::scene {

struct Texture {
    uvec2 size;
    std::vector<uint8_t> rgba;
    bool srgb;
    bool nearest;
    uvec2 wrap;
};

// The pose of a mesh's joints and morph targets.
struct Deformation {
    std::vector<mat4x3> joints;
    std::vector<float> weights;

    bool empty() const { return joints.empty() && weights.empty(); }
};

// What the host has said of a material, beyond what every kernel knows.
struct Look {
    std::string name;
    std::optional<lmb_toon_desc> toon;
};

// A run of a mesh's triangles that share a material.
struct Part {
    uint material;
    uint offset;  // from the mesh's first triangle
    uint triangle_count;
    uint main_joint;  // the one with the most weight in all, or NONE
};

// Its vertices and bounds are stored less its centre.
struct Mesh {
    std::string name;
    uint first_triangle = 0;
    uint triangle_count = 0;
    uint first_vertex = 0;
    uint vertex_count = 0;
    uint first_rig = NONE;
    uint joint_count = 0;
    uint target_count = 0;
    vec3 center{0.0f};
    Box bounds;
    std::vector<Part> parts;
    std::vector<uint> emitters;  // its emissive triangles

    Deformation rest() const { return {std::vector(joint_count, mat4x3(1.0f)), std::vector(target_count, 0.0f)}; }
};

struct Placement {
    uint mesh;
    glm::dmat4 world_from_mesh;  // from the mesh as it is stored
    uint first_emitter;
    bool moving = false;  // it has moved or deformed since it was added, or the host says that it will
    bool removed = false;
    uint mask = 0;            // see types.h
    uint character = 0;       // shared by the instances of one; 0 if the host has named none
    Deformation deformation;  // empty until it is first deformed
    std::string name;

    bool hidden() const;
    bool still() const { return !moving && !removed; }
};

struct Sky {
    uvec2 size{1, 1};
    std::vector<vec3> radiance{vec3(0.0f)};
};

// Each grows when that part of the scene changes.
struct Revisions {
    uint64_t textures = 0;
    uint64_t assets = 0;          // a material or a mesh is added
    uint64_t materials = 0;       // one is edited
    uint64_t triangle_flags = 0;  // and that changes its triangles' flags
    uint64_t emitters = 0;        // emissive triangles are numbered anew
    uint64_t instances = 0;       // their set, or which of them move or deform
    uint64_t poses = 0;
    uint64_t emitter_poses = 0;  // those of emissive instances
    uint64_t lamps = 0;          // the set of emissive triangles and their emission included
    uint64_t suns = 0;
    uint64_t sky = 0;

    bool operator==(const Revisions&) const = default;
};

// What the host has described, checked and copied. A call that throws leaves it as it was. Handles count from 1.
class Scene {
public:
    Scene();

    lmb_texture add_texture(const lmb_texture_desc& desc);
    lmb_material add_material(const lmb_material_desc& desc);
    void set_material(lmb_material material, const lmb_material_desc& desc);
    lmb_mesh add_mesh(const lmb_mesh_desc& desc);
    lmb_instance add_instance(lmb_mesh mesh, const glm::dmat4& world_from_mesh);
    void move_instance(lmb_instance instance, const glm::dmat4& world_from_mesh);
    void mark_moving(lmb_instance instance);
    void set_joints(lmb_instance instance, std::span<const float> matrices);
    void set_morph_weights(lmb_instance instance, std::span<const float> weights);
    void remove_instance(lmb_instance instance);
    // Any of the HIDDEN_FROM flags.
    void hide_instance(lmb_instance instance, uint hidden_from);
    // 0 for none.
    void set_group(lmb_instance instance, uint16_t group);
    void name_instance(lmb_instance instance, const char* name);
    lmb_light add_light(const lmb_light_desc& desc);
    void set_light(lmb_light light, const lmb_light_desc& desc);
    void remove_light(lmb_light light);
    void set_sky(const lmb_sky_desc& desc);
    // A null `desc` takes the look away.
    void set_toon(lmb_material material, const lmb_toon_desc* desc);
    void set_character(std::span<const lmb_instance> instances);
    void set_toon_time(double seconds);

    const std::vector<Texture>& textures() const { return textures_; }
    const std::vector<Material>& materials() const { return materials_; }
    const std::vector<vec3>& positions() const { return positions_; }
    const std::vector<Vertex>& vertices() const { return vertices_; }
    const std::vector<Triangle>& triangles() const { return triangles_; }
    const Rigs& rigs() const { return rigs_; }
    const std::vector<Mesh>& meshes() const { return meshes_; }
    const std::vector<Placement>& instances() const { return instances_; }
    const std::vector<lmb_light_desc>& lights() const { return lights_; }
    const Sky& sky() const { return sky_; }
    const Revisions& revisions() const { return revisions_; }
    const std::vector<Look>& looks() const { return looks_; }  // parallel to the materials
    // Grows when a look or a character changes. Neither is of concern to the GpuScene.
    uint64_t toon_revision() const { return toon_revision_; }
    double toon_time_s() const { return toon_time_s_; }

    // From the host's handles to what kernels use. The first throws if there is no such material.
    uint material_index(lmb_material material) const;
    TextureUse texture_use(const lmb_texture_ref& use) const;

    // The instance's own name, else its mesh's; empty for the handle 0.
    const char* mesh_name(lmb_instance instance) const;
    std::array<vec3, 3> corners(const Triangle& triangle, const glm::dmat4& transform) const;

private:
    void append_part(const lmb_mesh_part& part, Mesh& mesh);
    void center(Mesh& mesh);
    void list_emitters(Mesh& mesh);
    void number_emitters();
    Placement& placement_of(lmb_instance instance);
    ptrdiff_t light_index(lmb_light light) const;
    void rearrange(const Placement& placement);
    void set_mask(Placement& placement, uint mask);
    void touch(Placement& placement);
    Deformation& deform(Placement& placement);
    void touch(const lmb_light_desc& light);

    std::vector<Texture> textures_;
    std::vector<Material> materials_;  // the first is the default
    std::vector<Look> looks_;
    std::vector<bool> has_emitted_;  // by material: whether its triangles are emitters, though perhaps dark now
    std::vector<vec3> positions_;    // parallel to the vertices
    std::vector<Vertex> vertices_;
    std::vector<Triangle> triangles_;
    Rigs rigs_;
    std::vector<Mesh> meshes_;
    std::vector<Placement> instances_;
    std::vector<lmb_light_desc> lights_;
    std::vector<lmb_light> light_handles_;  // parallel, and rising
    lmb_light last_light_ = 0;
    Sky sky_;
    uint emitter_count_ = 0;
    Revisions revisions_;
    uint64_t toon_revision_ = 0;
    uint last_character_ = 0;
    double toon_time_s_ = 0.0;
};

lmb_material_desc default_material();

// A transform into the kernels' world space.
glm::dmat4 relative_to(const glm::dvec3& origin, glm::dmat4 world_from_local);

}  // namespace lambent::scene
