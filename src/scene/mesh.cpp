#include "scene/mesh.hpp"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <glm/packing.hpp>

#include "scene/vertex.h"

namespace lambent::scene {
namespace {

Vertex vertex_of(const lmb_mesh_part& part, size_t i) {
    const auto uv = [&](int set) { return part.uvs[set] ? glm::make_vec2(part.uvs[set] + 2 * i) : vec2(0.0f); };
    return make_vertex(part.normals ? glm::make_vec3(part.normals + 3 * i) : vec3(0.0f),
                       part.tangents ? glm::make_vec4(part.tangents + 4 * i) : vec4(0.0f),
                       part.colors ? glm::make_vec4(part.colors + 4 * i) : vec4(1.0f), uv(0), uv(1));
}

void append_part(const lmb_mesh_part& part, uint material, Mesh& mesh, MeshData& data) {
    for (size_t i = 0; i < part.vertex_count; ++i) {
        data.positions.push_back(glm::make_vec3(part.positions + 3 * i));
        data.vertices.push_back(vertex_of(part, i));
    }
    for (size_t i = 0; i < part.triangle_count; ++i) {
        data.triangles.push_back({glm::make_vec3(part.indices + 3 * i) + mesh.vertex_count, material, NONE});
    }
    mesh.parts.push_back({material, mesh.triangle_count, part.triangle_count, main_joint(part)});
    mesh.triangle_count += part.triangle_count;
    mesh.vertex_count += part.vertex_count;
    if (mesh.first_rig != NONE) mesh.joint_count = std::max(mesh.joint_count, data.rigs.append(part));
}

// A mesh modelled far from its own origin is moved to it, so that rays keep their precision in its space.
// Only along axes where the subtraction is exact (Sterbenz), so that it still meets its neighbours.
void center(Mesh& mesh, MeshData& data) {
    const vec3 middle = mesh.bounds.center();
    mesh.center = glm::mix(vec3(0.0f), middle, glm::greaterThan(glm::abs(middle), 2.0f * mesh.bounds.size()));
    for (vec3& position : data.positions) position -= mesh.center;
    mesh.bounds = {mesh.bounds.lo - mesh.center, mesh.bounds.hi - mesh.center};
}

}  // namespace

std::array<vec3, 3> MeshData::corners(const Triangle& triangle, const glm::dmat4& transform) const {
    const auto corner = [&](int i) { return vec3(transform * glm::dvec4(positions[triangle.vertices[i]], 1.0)); };
    return {corner(0), corner(1), corner(2)};
}

Box MeshData::bounds() const {
    Box box;
    for (const Triangle& triangle : triangles) {
        for (int corner = 0; corner < 3; ++corner) box.grow(positions[triangle.vertices[corner]]);
    }
    return box;
}

Mesh make_mesh(const lmb_mesh_desc& desc, std::span<const uint> materials) {
    const std::span parts(desc.parts, desc.part_count);
    Mesh mesh{.name = desc.name ? desc.name : ""};
    MeshData data;
    if (std::ranges::any_of(parts, is_rigged)) mesh.first_rig = 0;
    for (size_t i = 0; i < parts.size(); ++i) {
        if (parts[i].triangle_count > 0) append_part(parts[i], materials[i], mesh, data);
        mesh.target_count = std::max(mesh.target_count, parts[i].target_count);
    }
    mesh.bounds = data.bounds();
    if (mesh.triangle_count > 0 && mesh.first_rig == NONE) center(mesh, data);
    mesh.data = std::make_shared<MeshData>(std::move(data));
    return mesh;
}

Mesh make_mesh(const lmb_device_mesh_desc& desc, std::span<const uint> materials) {
    Mesh mesh{
        .name = desc.name ? desc.name : "", .vertex_count = desc.vertices.count, .bounds = {vec3(0.0f), vec3(0.0f)}};
    MeshSource source{desc};
    source.desc.name = nullptr;
    source.desc.parts = nullptr;
    for (size_t i = 0; i < desc.part_count; ++i) {
        const lmb_index_range& part = desc.parts[i];
        if (part.triangle_count == 0) continue;
        mesh.parts.push_back({materials[i], mesh.triangle_count, part.triangle_count, NONE});
        mesh.triangle_count += part.triangle_count;
        source.first_indices.push_back(part.first_index);
    }
    mesh.source = std::make_shared<MeshSource>(std::move(source));
    return mesh;
}

}  // namespace lambent::scene
