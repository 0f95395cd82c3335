#include "scene/scene.hpp"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <glm/packing.hpp>
#include <tuple>

#include "core/error.hpp"
#include "gpu/octahedral.h"
#include "scene/bvh.h"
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

Material convert(const lmb_material_desc& desc) {
    return {.base_color = glm::make_vec4(desc.base_color),
            .emission = glm::make_vec3(desc.emission),
            .metallic = desc.metallic,
            .roughness = desc.roughness,
            .specular = desc.specular,
            .normal_scale = desc.normal_scale,
            .alpha_cutoff = desc.alpha_cutoff,
            .alpha_mode = desc.alpha_mode,
            .double_sided = desc.double_sided,
            .unlit = desc.unlit,
            .base_color_texture = convert(desc.base_color_texture),
            .metallic_roughness_texture = convert(desc.metallic_roughness_texture),
            .normal_texture = convert(desc.normal_texture),
            .emission_texture = convert(desc.emission_texture)};
}

// For structs that kernels read, which have no padding.
template <class T>
bool same_bits(const T& a, const T& b) {
    return std::ranges::equal(std::as_bytes(std::span(&a, 1)), std::as_bytes(std::span(&b, 1)));
}

template <class T>
uint count_of(const std::vector<T>& items) {
    return static_cast<uint>(items.size());
}

}  // namespace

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
    materials_.push_back(convert(desc));
    looks_.push_back({desc.name ? desc.name : ""});
    has_emitted_.push_back(materials_.back().emission != vec3(0.0f));
    ++revisions_.assets;
    return count_of(materials_) - 1;
}

uint Scene::material_index(lmb_material material) const {
    require(material >= 1 && material < materials_.size(), "there is no material {}", material);
    return material;
}

TextureUse Scene::texture_use(const lmb_texture_ref& use) const {
    return convert(use);
}

void Scene::set_material(lmb_material material, const lmb_material_desc& desc) {
    Look& look = looks_[material_index(material)];
    validate(desc, textures_.size());
    if (desc.name && std::exchange(look.name, desc.name) != desc.name) ++toon_revision_;
    const Material now = convert(desc);
    const Material old = std::exchange(materials_[material], now);
    if (same_bits(old, now)) return;
    ++revisions_.materials;
    const bool flagged = triangle_flags(old, 0, false) != triangle_flags(now, 0, false);
    revisions_.triangle_flags += flagged;
    if (!has_emitted_[material] && now.emission != vec3(0.0f)) {
        has_emitted_[material] = true;
        for (Mesh& mesh : meshes_) list_emitters(mesh);
        number_emitters();
        ++revisions_.emitters;
    }
    revisions_.lamps += has_emitted_[material] && (flagged || old.emission != now.emission ||
                                                   !same_bits(old.emission_texture, now.emission_texture));
}

void Scene::list_emitters(Mesh& mesh) {
    mesh.emitters.clear();
    for (uint id = mesh.first_triangle; id < mesh.first_triangle + mesh.triangle_count; ++id) {
        if (!has_emitted_[triangles_[id].material]) continue;
        triangles_[id].emitter = count_of(mesh.emitters);
        mesh.emitters.push_back(id);
    }
}

void Scene::append_part(const lmb_mesh_part& part, Mesh& mesh) {
    if (part.triangle_count == 0) return;
    const uint first_vertex = count_of(vertices_);
    for (size_t i = 0; i < part.vertex_count; ++i) {
        positions_.push_back(glm::make_vec3(part.positions + 3 * i));
        vertices_.push_back(vertex_of(part, i));
    }
    for (size_t i = 0; i < part.triangle_count; ++i) {
        const uvec3 corners = glm::make_vec3(part.indices + 3 * i) + first_vertex;
        for (int corner = 0; corner < 3; ++corner) mesh.bounds.grow(positions_[corners[corner]]);
        triangles_.push_back({corners, part.material, NONE});
    }
    mesh.parts.push_back({part.material, mesh.triangle_count, part.triangle_count, main_joint(part)});
    mesh.triangle_count += part.triangle_count;
    mesh.vertex_count += part.vertex_count;
    if (mesh.first_rig != NONE) mesh.joint_count = std::max(mesh.joint_count, rigs_.append(part));
}

// A mesh modelled far from its own origin is moved to it, so that rays keep their precision in its space.
// Only along axes where the subtraction is exact (Sterbenz), so that it still meets its neighbours.
void Scene::center(Mesh& mesh) {
    const vec3 middle = mesh.bounds.center();
    mesh.center = glm::mix(vec3(0.0f), middle, glm::greaterThan(glm::abs(middle), 2.0f * mesh.bounds.size()));
    for (vec3& position : std::span(positions_).subspan(mesh.first_vertex)) position -= mesh.center;
    mesh.bounds = {mesh.bounds.lo - mesh.center, mesh.bounds.hi - mesh.center};
}

lmb_mesh Scene::add_mesh(const lmb_mesh_desc& desc) {
    validate(desc, materials_.size(), triangles_.size());
    const std::span parts(desc.parts, desc.part_count);
    Mesh mesh{.name = desc.name ? desc.name : "",
              .first_triangle = count_of(triangles_),
              .first_vertex = count_of(vertices_)};
    if (std::ranges::any_of(parts, is_rigged)) mesh.first_rig = count_of(rigs_.vertices);
    for (const lmb_mesh_part& part : parts) {
        append_part(part, mesh);
        mesh.target_count = std::max(mesh.target_count, part.target_count);
    }
    if (mesh.triangle_count > 0 && mesh.first_rig == NONE) center(mesh);
    list_emitters(mesh);
    meshes_.push_back(std::move(mesh));
    ++revisions_.assets;
    return count_of(meshes_);
}

void Scene::touch(const lmb_light_desc& light) {
    ++(light.type == LMB_LIGHT_SUN ? revisions_.suns : revisions_.lamps);
}

lmb_light Scene::add_light(const lmb_light_desc& desc) {
    validate(desc);
    lights_.push_back(desc);
    touch(desc);
    return light_handles_.emplace_back(++last_light_);
}

ptrdiff_t Scene::light_index(lmb_light light) const {
    require(light >= 1 && light <= last_light_, "there is no light {}", light);
    const auto found = std::ranges::lower_bound(light_handles_, light);
    require(found != light_handles_.end() && *found == light, "light {} has been removed", light);
    return found - light_handles_.begin();
}

void Scene::remove_light(lmb_light light) {
    const ptrdiff_t index = light_index(light);
    touch(lights_[index]);
    lights_.erase(lights_.begin() + index);
    light_handles_.erase(light_handles_.begin() + index);
}

void Scene::set_light(lmb_light light, const lmb_light_desc& desc) {
    lmb_light_desc& held = lights_[light_index(light)];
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
