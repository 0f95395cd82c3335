#pragma once

#include <lambent/toon.h>

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/ranges.hpp"
#include "core/slots.hpp"
#include "scene/mesh.hpp"

namespace lambent::scene {

struct Texture {
    uvec2 size{0};
    bool srgb = false;
    bool nearest = false;
    uvec2 wrap{0};
    std::shared_ptr<const std::vector<uint8_t>> rgba;  // null if it is the host's image
    std::optional<lmb_image_texture_desc> image;
};

// What the host has said of a material, beyond what every kernel knows.
struct Look {
    std::string name;
    std::optional<lmb_toon_desc> toon;
    bool has_emitted = false;  // whether its triangles are emitters, though perhaps dark now
};

struct Placement {
    uint mesh;                   // its slot
    glm::dmat4 world_from_mesh;  // from the mesh as it is stored
    uint first_emitter;
    bool moving = false;   // it has moved or deformed since it was added, or the host says that it will
    bool removed = false;  // its slot is vacant
    bool host_skinned = false;
    uint mask = 0;            // see types.h
    uint character = 0;       // shared by the instances of one; 0 if the host has named none
    Deformation deformation;  // empty until it is first deformed
    std::string name;

    bool hidden() const;
    bool deformed() const { return host_skinned || !deformation.empty(); }
    bool still() const { return !moving && !removed; }
};

struct Sky {
    uvec2 size{1, 1};
    std::vector<vec3> radiance{vec3(0.0f)};
};

// How long the GPU's arrays must be.
struct ArraySizes {
    uint vertices;
    uint triangles;
    uint rigs;
    uint deltas;
    uint emitters;
};

// Each grows when that part of the scene changes.
struct Revisions {
    uint64_t textures = 0;
    uint64_t images = 0;          // the contents of one of the host's
    uint64_t assets = 0;          // a material or a mesh is added or removed
    uint64_t materials = 0;       // one is edited
    uint64_t triangle_flags = 0;  // and that changes its triangles' flags
    uint64_t instances = 0;       // their set, or which of them move or deform
    uint64_t poses = 0;
    uint64_t emitter_poses = 0;  // those of emissive instances
    uint64_t lamps = 0;          // the set of emissive triangles and their emission included
    uint64_t suns = 0;
    uint64_t sky = 0;

    bool operator==(const Revisions&) const = default;
};

// What the host has described, checked and copied. A call that throws leaves it as it was.
// Its arrays are in slots, some of which are vacant; kernels use the same indices.
class Scene {
public:
    Scene();

    lmb_texture add_texture(const lmb_texture_desc& desc);
    lmb_texture add_image(const lmb_image_texture_desc& desc);
    void refresh_image(lmb_texture texture);
    void remove_texture(lmb_texture texture);
    lmb_material add_material(const lmb_material_desc& desc);
    void set_material(lmb_material material, const lmb_material_desc& desc);
    void remove_material(lmb_material material);
    lmb_mesh add_mesh(const lmb_mesh_desc& desc);
    lmb_mesh add_mesh(const lmb_device_mesh_desc& desc);
    void remove_mesh(lmb_mesh mesh);
    lmb_instance add_instance(lmb_mesh mesh, const glm::dmat4& world_from_mesh);
    void move_instance(lmb_instance instance, const glm::dmat4& world_from_mesh);
    void mark_moving(lmb_instance instance);
    void set_joints(lmb_instance instance, std::span<const float> matrices);
    void set_morph_weights(lmb_instance instance, std::span<const float> weights);
    void set_vertices(lmb_instance instance, const lmb_vertex_streams& vertices);
    void remove_instance(lmb_instance instance);
    // Any of the HIDDEN_FROM flags.
    void hide_instance(lmb_instance instance, uint hidden_from);
    void name_instance(lmb_instance instance, const char* name);
    lmb_light add_light(const lmb_light_desc& desc);
    void set_light(lmb_light light, const lmb_light_desc& desc);
    void remove_light(lmb_light light);
    void set_sky(const lmb_sky_desc& desc);
    void rebase(const glm::dvec3& origin);
    // A null `desc` takes the look away.
    void set_toon(lmb_material material, const lmb_toon_desc* desc);
    void set_character(std::span<const lmb_instance> instances);
    void set_toon_time(double seconds);

    // For the GpuScene: a mesh of the host's buffers has been read back, and the vertices given since the last call.
    void fill_mesh(uint slot, MeshData data);
    std::map<uint, lmb_vertex_streams> take_vertices() { return std::exchange(given_vertices_, {}); }

    const Slots<Texture>& textures() const { return textures_; }
    const std::vector<Material>& materials() const { return materials_.items(); }
    const Slots<Mesh>& meshes() const { return meshes_; }
    const Slots<Placement>& instances() const { return instances_; }
    ArraySizes sizes() const {
        return {vertices_.end(), triangles_.end(), rigs_.end(), deltas_.end(), emitters_.end()};
    }
    bool has_masked_instances() const { return masked_instances_ > 0; }
    // Added to the host's positions as they come in.
    const glm::dvec3& offset() const { return offset_; }
    const std::vector<lmb_light_desc>& lights() const { return lights_; }
    uint lamp_count() const {
        return static_cast<uint>(lights_.size() - std::ranges::count(lights_, LMB_LIGHT_SUN, &lmb_light_desc::type));
    }
    const Sky& sky() const { return sky_; }
    const Revisions& revisions() const { return revisions_; }
    const std::vector<Look>& looks() const { return looks_; }  // parallel to the materials
    // Grows when a look or a character changes. Neither is of concern to the GpuScene.
    uint64_t toon_revision() const { return toon_revision_; }
    double toon_time_s() const { return toon_time_s_; }

    // From the host's handles to what kernels use. The first throws if there is no such material.
    uint material_index(lmb_material material) const;
    TextureUse texture_use(const lmb_texture_ref& use) const;

    // The instance's own name, else its mesh's; empty if there is no such instance.
    const char* mesh_name(lmb_instance instance) const;

private:
    lmb_texture add(Texture texture);
    Material convert(const lmb_material_desc& desc) const;
    void count_texture_users(const Material& material, int added);
    void count_texture_users(const std::optional<lmb_toon_desc>& toon, int added);
    void start_emitting(uint material);
    template <class Desc>
    lmb_mesh add_mesh_of(const Desc& desc);
    glm::dmat4 stored_transform(uint mesh, const glm::dmat4& world_from_mesh) const;
    lmb_light_desc stored_light(lmb_light_desc light) const;
    Placement& placement_of(lmb_instance instance) { return instances_[instances_.slot_of(instance)]; }
    ptrdiff_t light_index(lmb_light light) const;
    void rearrange(uint instance);
    void touch(uint instance);
    Deformation& deform(uint instance);
    void touch(const lmb_light_desc& light);

    Slots<Texture> textures_{"texture", "material"};
    Slots<Material> materials_{"material", "mesh", 0};  // the first is the default
    std::vector<Look> looks_;
    Slots<Mesh> meshes_{"mesh", "live instance"};
    Slots<Placement> instances_{"instance", ""};
    RangeAllocator vertices_;
    RangeAllocator triangles_;
    RangeAllocator rigs_;
    RangeAllocator deltas_;
    RangeAllocator emitters_;
    size_t triangle_count_ = 0;
    uint masked_instances_ = 0;
    std::map<uint, lmb_vertex_streams> given_vertices_;  // by instance
    glm::dvec3 offset_{0.0};
    std::vector<lmb_light_desc> lights_;
    std::vector<lmb_light> light_handles_;  // parallel, and rising
    lmb_light last_light_ = 0;
    Sky sky_;
    Revisions revisions_;
    uint64_t toon_revision_ = 0;
    uint last_character_ = 0;
    double toon_time_s_ = 0.0;
};

lmb_material_desc default_material();

// A transform into the kernels' world space.
glm::dmat4 relative_to(const glm::dvec3& origin, glm::dmat4 world_from_local);

}  // namespace lambent::scene
