#include "scene/scene.hpp"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <tuple>

#include "core/error.hpp"
#include "scene/bvh.h"
#include "scene/validate.hpp"

namespace lambent::scene {
namespace {

static_assert(WRAP_REPEAT == LMB_WRAP_REPEAT && WRAP_CLAMP == LMB_WRAP_CLAMP && WRAP_MIRROR == LMB_WRAP_MIRROR);
static_assert(ALPHA_OPAQUE == LMB_ALPHA_OPAQUE && ALPHA_MASK == LMB_ALPHA_MASK && ALPHA_BLEND == LMB_ALPHA_BLEND);

// For structs that kernels read, which have no padding.
template <class T>
bool same_bits(const T& a, const T& b) {
    return std::ranges::equal(std::as_bytes(std::span(&a, 1)), std::as_bytes(std::span(&b, 1)));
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

lmb_texture Scene::add(Texture texture) {
    const uint slot = textures_.add(std::move(texture));
    ++revisions_.textures;
    return textures_.handle_at(slot);
}

lmb_texture Scene::add_texture(const lmb_texture_desc& desc) {
    validate(desc);
    return add({{desc.width, desc.height},
                desc.srgb != 0,
                desc.nearest != 0,
                {desc.wrap_u, desc.wrap_v},
                std::make_shared<std::vector<uint8_t>>(desc.rgba, desc.rgba + size_t{4} * desc.width * desc.height)});
}

lmb_texture Scene::add_image(const lmb_image_texture_desc& desc) {
    validate(desc);
    return add({{desc.extent.width, desc.extent.height},
                desc.srgb != 0,
                desc.nearest != 0,
                {desc.wrap_u, desc.wrap_v},
                nullptr,
                desc});
}

void Scene::refresh_image(lmb_texture texture) {
    const uint slot = textures_.slot_of(texture);
    require(textures_[slot].image.has_value(), "texture {} did not come from lmb_add_image", texture);
    textures_.touch(slot);
    ++revisions_.images;
}

void Scene::remove_texture(lmb_texture texture) {
    textures_.remove(texture);
    ++revisions_.textures;
}

uint Scene::material_index(lmb_material material) const {
    require(material != 0, "there is no material 0");
    return materials_.slot_of(material);
}

TextureUse Scene::texture_use(const lmb_texture_ref& use) const {
    const mat3x2 transform = glm::make_mat3x2(use.transform);
    return {use.texture ? textures_.slot_of(use.texture) : NONE, use.uv_set,
            transform == mat3x2(0.0f) ? mat3x2(1.0f) : transform};
}

Material Scene::convert(const lmb_material_desc& desc) const {
    validate(desc, textures_);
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
            .base_color_texture = texture_use(desc.base_color_texture),
            .metallic_roughness_texture = texture_use(desc.metallic_roughness_texture),
            .normal_texture = texture_use(desc.normal_texture),
            .emission_texture = texture_use(desc.emission_texture),
            .transmission = desc.transmission,
            .transmission_texture = texture_use(desc.transmission_texture)};
}

void Scene::count_texture_users(const Material& material, int added) {
    for (const TextureUse& use : {material.base_color_texture, material.metallic_roughness_texture,
                                  material.normal_texture, material.emission_texture, material.transmission_texture}) {
        if (use.index != NONE) textures_.count_users(use.index, added);
    }
}

lmb_material Scene::add_material(const lmb_material_desc& desc) {
    const Material material = convert(desc);
    Look look{.name = desc.name ? desc.name : "", .has_emitted = material.emission != vec3(0.0f)};
    if (looks_.capacity() == looks_.size()) looks_.reserve(2 * looks_.size() + 1);
    const uint slot = materials_.add(material);
    looks_.resize(materials_.size());
    looks_[slot] = std::move(look);
    count_texture_users(material, 1);
    ++revisions_.assets;
    return materials_.handle_at(slot);
}

void Scene::set_material(lmb_material material, const lmb_material_desc& desc) {
    const uint slot = material_index(material);
    const Material now = convert(desc);
    Look& look = looks_[slot];
    std::string name = desc.name ? desc.name : look.name;
    if (!look.has_emitted && now.emission != vec3(0.0f)) start_emitting(slot);
    toon_revision_ += name != look.name;
    look.name = std::move(name);

    const Material old = std::exchange(materials_[slot], now);
    if (same_bits(old, now)) return;
    count_texture_users(old, -1);
    count_texture_users(now, 1);
    ++revisions_.materials;
    const bool flagged = triangle_flags(old, 0, false) != triangle_flags(now, 0, false);
    revisions_.triangle_flags += flagged;
    revisions_.lamps += look.has_emitted && (flagged || old.emission != now.emission ||
                                             !same_bits(old.emission_texture, now.emission_texture));
}

void Scene::remove_material(lmb_material material) {
    const uint slot = material_index(material);
    count_texture_users(materials_.remove(material, convert(default_material())), -1);
    count_texture_users(std::exchange(looks_[slot], {}).toon, -1);
    ++revisions_.assets;
    ++toon_revision_;
}

void Scene::rebase(const glm::dvec3& origin) {
    glm::dmat4 shift(1.0);
    shift[3] = glm::dvec4(offset_ + origin, 1.0);
    validate(shift, "the origin");
    offset_ += origin;
}

lmb_light_desc Scene::stored_light(lmb_light_desc light) const {
    validate(light);
    for (int axis = 0; axis < 3; ++axis) light.position[axis] += offset_[axis];
    return light;
}

void Scene::touch(const lmb_light_desc& light) {
    ++(light.type == LMB_LIGHT_SUN ? revisions_.suns : revisions_.lamps);
}

lmb_light Scene::add_light(const lmb_light_desc& desc) {
    if (light_handles_.capacity() == lights_.size()) light_handles_.reserve(2 * lights_.size() + 1);
    lights_.push_back(stored_light(desc));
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
    const lmb_light_desc now = stored_light(desc);
    const auto fields = [](const lmb_light_desc& l) {
        return std::tuple(l.type, glm::make_vec3(l.position), glm::make_vec3(l.direction), glm::make_vec3(l.intensity),
                          l.range, l.radius, l.sun_angle, l.inner_cone, l.outer_cone);
    };
    if (fields(held) == fields(now)) return;
    touch(held);
    held = now;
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
