// The part of Scene that keeps toon looks and characters. What they mean is up to render/toon.
#include <cmath>

#include "core/error.hpp"
#include "scene/scene.hpp"
#include "scene/toon_fields.hpp"
#include "scene/validate.hpp"

namespace lambent::scene {

void Scene::count_texture_users(const std::optional<lmb_toon_desc>& toon, int added) {
    for (const lmb_toon_field& field : toon_fields()) {
        const lmb_texture texture = toon && is_texture(field) ? field_of<lmb_texture_ref>(*toon, field).texture : 0;
        if (texture != 0) textures_.count_users(textures_.slot_of(texture), added);
    }
}

void Scene::set_toon(lmb_material material, const lmb_toon_desc* desc) {
    Look& look = looks_[material_index(material)];
    if (desc) {
        const std::string subject = fmt::format("material '{}'", look.name);
        validate(*desc, subject);
        for (const lmb_toon_field& field : toon_fields()) {
            if (is_texture(field))
                validate(field_of<lmb_texture_ref>(*desc, field), textures_, subject + ", " + field.name);
        }
    }
    count_texture_users(look.toon, -1);
    look.toon = desc ? std::optional(*desc) : std::nullopt;
    count_texture_users(look.toon, 1);
    ++toon_revision_;
}

void Scene::set_character(std::span<const lmb_instance> instances) {
    std::vector<Placement*> members;
    for (const lmb_instance instance : instances) members.push_back(&placement_of(instance));
    ++last_character_;
    for (Placement* member : members) member->character = last_character_;
    ++toon_revision_;
}

void Scene::set_toon_time(double seconds) {
    require(std::isfinite(seconds), "the time of UV animation is not finite");
    toon_time_s_ = seconds;
}

}  // namespace lambent::scene
