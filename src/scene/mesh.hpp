#pragma once

#include <lambent/resources.h>

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/box.hpp"
#include "scene/rigs.hpp"

namespace lambent::scene {

// The pose of a mesh's joints and morph targets.
struct Deformation {
    std::vector<mat4x3> joints;
    std::vector<float> weights;

    bool empty() const { return joints.empty() && weights.empty(); }
};

// A run of a mesh's triangles that share a material.
struct Part {
    uint material;
    uint offset;  // from the mesh's first triangle
    uint triangle_count;
    uint main_joint;  // the one with the most weight in all, or NONE
};

// A mesh's arrays, indexed from its own start. They never change, so other threads may read them.
struct MeshData {
    std::vector<vec3> positions;
    std::vector<Vertex> vertices;
    std::vector<Triangle> triangles;  // without their `emitter`
    Rigs rigs;

    std::array<vec3, 3> corners(const Triangle& triangle, const glm::dmat4& transform) const;
    Box bounds() const;
};

// Where a mesh is in the host's buffers.
struct MeshSource {
    lmb_device_mesh_desc desc;        // without its pointers
    std::vector<uint> first_indices;  // for each part
};

// Its vertices and bounds are stored less its centre. Each `first` is in one of the GPU's arrays.
struct Mesh {
    std::string name;
    uint first_triangle = 0;
    uint triangle_count = 0;
    uint first_vertex = 0;
    uint vertex_count = 0;
    uint first_rig = NONE;
    uint first_delta = 0;
    uint joint_count = 0;
    uint target_count = 0;
    vec3 center{0.0f};
    Box bounds;
    std::vector<Part> parts;
    std::vector<uint> emitters;  // its emissive triangles, counted from its first
    std::shared_ptr<const MeshData> data;
    std::shared_ptr<const MeshSource> source;  // in place of `data`, until that has been read back

    Deformation rest() const { return {std::vector(joint_count, mat4x3(1.0f)), std::vector(target_count, 0.0f)}; }
};

// The description is valid, and `materials` holds a slot for each of its parts.
Mesh make_mesh(const lmb_mesh_desc& desc, std::span<const uint> materials);
Mesh make_mesh(const lmb_device_mesh_desc& desc, std::span<const uint> materials);

}  // namespace lambent::scene
