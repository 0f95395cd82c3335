#pragma once

#include <lambent/lambent.h>

#include <array>
#include <string>
#include <vector>

#include "core/box.hpp"
#include "scene/types.h"

namespace lambent::scene {

struct Texture {
    uvec2 size;
    std::vector<uint8_t> rgba;
    bool srgb;
    bool nearest;
    uvec2 wrap;
};

struct Mesh {
    std::string name;
    uint first_triangle = 0;
    uint triangle_count = 0;
    Box bounds;
    std::vector<uint> emitters;  // its emissive triangles
};

struct Placement {
    uint mesh;
    glm::dmat4 world_from_mesh;
    uint first_emitter;
    bool moved = false;  // since it was added
    std::string name;

    bool hidden() const;
};

struct Sky {
    uvec2 size{1, 1};
    std::vector<vec3> radiance{vec3(0.0f)};
};

// Each grows when that part of the scene changes.
struct Revisions {
    uint64_t textures = 0;
    uint64_t content = 0;  // materials, meshes and the set of instances
    uint64_t poses = 0;
    uint64_t lamps = 0;  // emissive triangles included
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
    lmb_mesh add_mesh(const lmb_mesh_desc& desc);
    lmb_instance add_instance(lmb_mesh mesh, const glm::dmat4& world_from_mesh);
    void move_instance(lmb_instance instance, const glm::dmat4& world_from_mesh);
    void name_instance(lmb_instance instance, const char* name);
    lmb_light add_light(const lmb_light_desc& desc);
    void set_light(lmb_light light, const lmb_light_desc& desc);
    void set_sky(const lmb_sky_desc& desc);

    const std::vector<Texture>& textures() const { return textures_; }
    const std::vector<Material>& materials() const { return materials_; }
    const std::vector<vec3>& positions() const { return positions_; }
    const std::vector<Vertex>& vertices() const { return vertices_; }
    const std::vector<Triangle>& triangles() const { return triangles_; }
    const std::vector<Mesh>& meshes() const { return meshes_; }
    const std::vector<Placement>& instances() const { return instances_; }
    const std::vector<lmb_light_desc>& lights() const { return lights_; }
    const Sky& sky() const { return sky_; }
    const Revisions& revisions() const { return revisions_; }

    // The instance's own name, else its mesh's; empty for the handle 0.
    const char* mesh_name(lmb_instance instance) const;
    std::array<vec3, 3> corners(const Triangle& triangle, const glm::dmat4& transform) const;

private:
    void append_part(const lmb_mesh_part& part, Mesh& mesh);
    void touch(const lmb_light_desc& light);

    std::vector<Texture> textures_;
    std::vector<Material> materials_;  // the first is the default
    std::vector<vec3> positions_;      // parallel to the vertices
    std::vector<Vertex> vertices_;
    std::vector<Triangle> triangles_;
    std::vector<Mesh> meshes_;
    std::vector<Placement> instances_;
    std::vector<lmb_light_desc> lights_;
    Sky sky_;
    uint emitter_count_ = 0;
    Revisions revisions_;
};

lmb_material_desc default_material();

// A transform into the kernels' world space.
glm::dmat4 relative_to(const glm::dvec3& origin, glm::dmat4 world_from_local);

}  // namespace lambent::scene
