#include "scene/scene.hpp"

#include <glm/gtc/type_ptr.hpp>
#include <glm/packing.hpp>
#include <span>
#include <tuple>

#include "core/error.hpp"
#include "gpu/octahedral.h"
#include "scene/validate.hpp"

namespace lambent::scene {
namespace {

static_assert(WRAP_REPEAT == LMB_WRAP_REPEAT && WRAP_CLAMP == LMB_WRAP_CLAMP && WRAP_MIRROR == LMB_WRAP_MIRROR);
static_assert(ALPHA_OPAQUE == LMB_ALPHA_OPAQUE && ALPHA_MASK == LMB_ALPHA_MASK && ALPHA_BLEND == LMB_ALPHA_BLEND);

TextureUse convert(const lmb_texture_ref& use) {
    const mat3x2 transform = glm::make_mat3x2(use.transform);
    return {use.texture ? use.texture - 1 : NONE, use.uv_set, transform == mat3x2(0.0f) ? mat3x2(1.0f) : transform};
}

uint pack_or_none(const float* xyz) {
    const vec3 direction = glm::make_vec3(xyz);
    return direction == vec3(0.0f) ? NO_DIRECTION : pack_direction(direction);
}

Vertex vertex_of(const lmb_mesh_part& part, size_t i) {
    Vertex vertex{.normal = NO_DIRECTION, .tangent = NO_DIRECTION};
    if (part.normals) vertex.normal = pack_or_none(part.normals + 3 * i);
    // glTF ignores tangents that come without normals.
    if (part.normals && part.tangents) vertex.tangent = pack_or_none(part.tangents + 4 * i);
    if (vertex.tangent != NO_DIRECTION) vertex.tangent = (vertex.tangent & ~1u) | (part.tangents[4 * i + 3] < 0.0f);
    const vec4 color = part.colors ? glm::make_vec4(part.colors + 4 * i) : vec4(1.0f);
    vertex.color = {glm::packUnorm2x16({color.r, color.g}), glm::packUnorm2x16({color.b, color.a})};
    for (int set = 0; set < 2; ++set) {
        if (part.uvs[set]) vertex.uv[set] = glm::make_vec2(part.uvs[set] + 2 * i);
    }
    return vertex;
}

template <class T>
T& by_handle(std::vector<T>& items, uint32_t handle, const char* kind) {
    require(handle >= 1 && handle <= items.size(), "there is no {} {}", kind, handle);
    return items[handle - 1];
}

template <class T>
uint count_of(const std::vector<T>& items) {
    return static_cast<uint>(items.size());
}

}  // namespace

bool Placement::hidden() const {
    return glm::determinant(glm::dmat3(world_from_mesh)) == 0.0;
}

lmb_material_desc default_material() {
    return {.struct_size = sizeof(lmb_material_desc),
            .base_color = {1.0f, 1.0f, 1.0f, 1.0f},
            .metallic = 1.0f,
            .roughness = 1.0f,
            .specular = 1.0f,
            .normal_scale = 1.0f,
            .alpha_cutoff = 0.5f};
}

glm::dmat4 relative_to(const glm::dvec3& origin, glm::dmat4 world_from_local) {
    world_from_local[3] -= glm::dvec4(origin, 0.0);
    return world_from_local;
}

Scene::Scene() {
    add_material(default_material());
}

const char* Scene::mesh_name(lmb_instance instance) const {
    if (instance == 0) return "";
    const Placement& placement = instances_.at(instance - 1);
    return (placement.name.empty() ? meshes_[placement.mesh].name : placement.name).c_str();
}

void Scene::name_instance(lmb_instance instance, const char* name) {
    by_handle(instances_, instance, "instance").name = name;
}

std::array<vec3, 3> Scene::corners(const Triangle& triangle, const glm::dmat4& transform) const {
    const auto corner = [&](int i) { return vec3(transform * glm::dvec4(positions_[triangle.vertices[i]], 1.0)); };
    return {corner(0), corner(1), corner(2)};
}

lmb_texture Scene::add_texture(const lmb_texture_desc& desc) {
    validate(desc);
    textures_.push_back({.size = {desc.width, desc.height},
                         .rgba = {desc.rgba, desc.rgba + size_t{4} * desc.width * desc.height},
                         .srgb = desc.srgb != 0,
                         .nearest = desc.nearest != 0,
                         .wrap = {desc.wrap_u, desc.wrap_v}});
    ++revisions_.textures;
    return count_of(textures_);
}

lmb_material Scene::add_material(const lmb_material_desc& desc) {
    validate(desc, textures_.size());
    materials_.push_back({.base_color = glm::make_vec4(desc.base_color),
                          .emission = glm::make_vec3(desc.emission),
                          .metallic = desc.metallic,
                          .roughness = desc.roughness,
                          .specular = desc.specular,
                          .normal_scale = desc.normal_scale,
                          .alpha_cutoff = desc.alpha_cutoff,
                          .alpha_mode = desc.alpha_mode,
                          .double_sided = desc.double_sided,
                          .base_color_texture = convert(desc.base_color_texture),
                          .metallic_roughness_texture = convert(desc.metallic_roughness_texture),
                          .normal_texture = convert(desc.normal_texture),
                          .emission_texture = convert(desc.emission_texture)});
    ++revisions_.content;
    return count_of(materials_) - 1;
}

void Scene::append_part(const lmb_mesh_part& part, Mesh& mesh) {
    if (part.triangle_count == 0) return;
    const uint first_vertex = count_of(vertices_);
    for (size_t i = 0; i < part.vertex_count; ++i) {
        positions_.push_back(glm::make_vec3(part.positions + 3 * i));
        vertices_.push_back(vertex_of(part, i));
    }
    const bool emissive = materials_[part.material].emission != vec3(0.0f);
    for (size_t i = 0; i < part.triangle_count; ++i) {
        const uvec3 corners = glm::make_vec3(part.indices + 3 * i) + first_vertex;
        for (int corner = 0; corner < 3; ++corner) mesh.bounds.grow(positions_[corners[corner]]);
        const uint emitter = emissive ? count_of(mesh.emitters) : NONE;
        if (emissive) mesh.emitters.push_back(count_of(triangles_));
        triangles_.push_back({corners, part.material, emitter});
    }
    mesh.triangle_count += part.triangle_count;
}

lmb_mesh Scene::add_mesh(const lmb_mesh_desc& desc) {
    validate(desc, materials_.size(), triangles_.size());
    Mesh mesh{.name = desc.name ? desc.name : "", .first_triangle = count_of(triangles_)};
    for (const lmb_mesh_part& part : std::span(desc.parts, desc.part_count)) append_part(part, mesh);
    meshes_.push_back(std::move(mesh));
    ++revisions_.content;
    return count_of(meshes_);
}

lmb_instance Scene::add_instance(lmb_mesh mesh, const glm::dmat4& world_from_mesh) {
    const uint emitters = count_of(by_handle(meshes_, mesh, "mesh").emitters);
    validate(world_from_mesh, "an instance");
    require(emitter_count_ + emitters <= LMB_MAX_TRIANGLES, "the scene has more than {} emissive triangles",
            LMB_MAX_TRIANGLES);
    instances_.push_back({mesh - 1, world_from_mesh, emitter_count_});
    emitter_count_ += emitters;
    ++revisions_.content;
    return count_of(instances_);
}

void Scene::move_instance(lmb_instance instance, const glm::dmat4& world_from_mesh) {
    Placement& placement = by_handle(instances_, instance, "instance");
    validate(world_from_mesh, "an instance");
    if (placement.world_from_mesh == world_from_mesh) return;
    placement.world_from_mesh = world_from_mesh;
    placement.moved = true;
    ++revisions_.poses;
    if (!meshes_[placement.mesh].emitters.empty()) ++revisions_.lamps;
}

void Scene::touch(const lmb_light_desc& light) {
    ++(light.type == LMB_LIGHT_SUN ? revisions_.suns : revisions_.lamps);
}

lmb_light Scene::add_light(const lmb_light_desc& desc) {
    validate(desc);
    lights_.push_back(desc);
    touch(desc);
    return count_of(lights_);
}

void Scene::set_light(lmb_light light, const lmb_light_desc& desc) {
    lmb_light_desc& held = by_handle(lights_, light, "light");
    validate(desc);
    const auto fields = [](const lmb_light_desc& l) {
        return std::tuple(l.type, glm::make_vec3(l.position), glm::make_vec3(l.direction), glm::make_vec3(l.intensity),
                          l.range, l.radius, l.sun_angle, l.inner_cone, l.outer_cone);
    };
    if (fields(held) == fields(desc)) return;
    touch(held);
    held = desc;
    touch(held);
}

void Scene::set_sky(const lmb_sky_desc& desc) {
    validate(desc);
    const vec3 factor = glm::make_vec3(desc.radiance);
    Sky sky{.radiance = {factor}};
    if (desc.panorama) {
        sky.size = {desc.width, desc.height};
        sky.radiance.resize(size_t{desc.width} * desc.height);
        // Resampled panoramas ring below zero beside the sun.
        for (size_t i = 0; i < sky.radiance.size(); ++i) {
            sky.radiance[i] = glm::max(glm::make_vec3(desc.panorama + 3 * i), 0.0f) * factor;
        }
    }
    if (sky.size == sky_.size && sky.radiance == sky_.radiance) return;
    sky_ = std::move(sky);
    ++revisions_.sky;
}

}  // namespace lambent::scene
