#include "scene/toon_fields.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstring>
#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <vector>

#include "core/error.hpp"

namespace lambent::scene {
namespace {

constexpr const char* outline_modes[] = {"none", "worldCoordinates", "screenCoordinates", "depthEdges"};
constexpr const char* truth_values[] = {"false", "true"};

#define TOON_FIELD(name, type, member, min, max, help, choices) \
    { name, LMB_TOON_##type, offsetof(lmb_toon_desc, member), min, max, help, choices }
#define TOON_NUMBER(name, type, member, min, max, help) TOON_FIELD(name, type, member, min, max, help, nullptr)
#define TOON_FLAG(name, member, help) TOON_FIELD(name, BOOL, member, 0, 1, help, truth_values)
#define TOON_TEXTURE(name, type, member, help) TOON_FIELD(name, type##_TEXTURE, member, 0, 0, help, nullptr)

// Where VRMC_materials_mtoon has the field, the name is its own.
constexpr lmb_toon_field all_toon_fields[] = {
    TOON_FLAG("enabled", enabled, "Whether the material is drawn as toon."),
    TOON_FLAG("scenery", scenery, "For rooms and ground: the material does not make its instance a character."),
    TOON_NUMBER("shadeColorFactor", COLOR, shade_color, 0, 1, "The colour of the side that faces away from a light."),
    TOON_FLAG("shadeFromBase", shade_from_base, "Whether the shade colour is multiplied by the base colour."),
    TOON_TEXTURE("shadeMultiplyTexture", COLOR, shade_texture, "Multiplies the shade colour."),
    TOON_NUMBER("shadingShiftFactor", FLOAT, shading_shift, -4, 4, "Added to N.L; higher is more lit."),
    TOON_NUMBER("shadingShiftScale", FLOAT, shading_shift_scale, -100, 100, "Scales shadingShiftTexture."),
    TOON_TEXTURE("shadingShiftTexture", DATA, shading_shift_texture, "Its red is added to the shift."),
    TOON_NUMBER("shadingToonyFactor", FLOAT, shading_toony, 0, 1, "How sharp the shade's edge is; 1 is a step."),
    TOON_TEXTURE("rampTexture", DATA, ramp_texture, "The base colour's share, from facing away (u = 0) to facing."),
    TOON_NUMBER("giEqualizationFactor", FLOAT, gi_equalization, 0, 1, "How far bounced light is flattened."),
    TOON_NUMBER("selfShadow", FLOAT, self_shadow, 0, 1, "How far the character's own shadow turns it to shade."),
    TOON_NUMBER("rimIntensity", FLOAT, rim_intensity, 0, 1, "Of the depth-test rim; 0 turns it off."),
    TOON_NUMBER("rimWidth", FLOAT, rim_width, 0, 1, "The rim is 3 cm times its square; 0 turns it off."),
    TOON_TEXTURE("faceShadowTexture", DATA, face_shadow_texture,
                 "Its red is the light's angle, over 180 degrees, at which each point turns to shade."),
    TOON_NUMBER("faceForward", DIRECTION, face_forward, -1, 1, "Where the face looks, in the mesh's bind pose."),
    TOON_NUMBER("faceUp", DIRECTION, face_up, -1, 1, "Towards the top of the head, likewise."),
    TOON_FLAG("hair", hair, "Whether the material casts hair shadows."),
    TOON_NUMBER("hairShadowWidth", FLOAT, hair_shadow_width, 0, 1, "Metres that hair shadows reach over it."),
    TOON_NUMBER("matcapFactor", COLOR, matcap_color, 0, 1, "Multiplies matcapTexture."),
    TOON_TEXTURE("matcapTexture", COLOR, matcap_texture, "A lit sphere, added by the normal as the camera sees it."),
    TOON_NUMBER("parametricRimColorFactor", COLOR, parametric_rim_color, 0, 1, "The colour of MToon's own rim."),
    TOON_NUMBER("parametricRimFresnelPowerFactor", FLOAT, parametric_rim_power, 0, 1000, "Its exponent."),
    TOON_NUMBER("parametricRimLiftFactor", FLOAT, parametric_rim_lift, -4, 4, "Added to its 1 - N.V."),
    TOON_TEXTURE("rimMultiplyTexture", COLOR, rim_multiply_texture, "Multiplies that rim and the matcap."),
    TOON_NUMBER("rimLightingMixFactor", FLOAT, rim_lighting_mix, 0, 1, "How far those take the light's colour."),
    TOON_FIELD("outlineWidthMode", CHOICE, outline_mode, 0, 3, "How the outline is made.", outline_modes),
    TOON_NUMBER("outlineWidthFactor", FLOAT, outline_width, 0, 1, "Metres, or a fraction of the picture's height."),
    TOON_TEXTURE("outlineWidthMultiplyTexture", DATA, outline_width_texture, "Multiplies a hull's width."),
    TOON_NUMBER("outlineWidthChannel", INT, outline_width_channel, 0, 3, "Which of its channels does."),
    TOON_NUMBER("outlineColorFactor", COLOR, outline_color, 0, 1, "The outline's colour."),
    TOON_NUMBER("outlineLightingMixFactor", FLOAT, outline_lighting_mix, 0, 1, "How far the surface tints it."),
    TOON_NUMBER("uvAnimationScrollXSpeedFactor", FLOAT, uv_scroll_x, -1000, 1000, "Texture widths a second."),
    TOON_NUMBER("uvAnimationScrollYSpeedFactor", FLOAT, uv_scroll_y, -1000, 1000, "Texture heights a second."),
    TOON_NUMBER("uvAnimationRotationSpeedFactor", FLOAT, uv_rotation, -1000, 1000, "Radians a second."),
    TOON_TEXTURE("uvAnimationMaskTexture", DATA, uv_mask_texture, "Multiplies those three."),
    TOON_NUMBER("uvAnimationMaskChannel", INT, uv_mask_channel, 0, 3, "Which of its channels does."),
    TOON_FLAG("transparentWithZWrite", blend_writes_depth, "Whether a blended layer hides later ones behind it."),
    TOON_NUMBER("renderQueueOffsetNumber", INT, queue_offset, -9, 9, "Of blended layers, the higher is drawn later.")};

#undef TOON_TEXTURE
#undef TOON_FLAG
#undef TOON_NUMBER
#undef TOON_FIELD

size_t component_count(const lmb_toon_field& field) {
    return field.type == LMB_TOON_COLOR || field.type == LMB_TOON_DIRECTION ? 3 : 1;
}

bool is_whole(const lmb_toon_field& field) {
    return field.type <= LMB_TOON_CHOICE;
}

std::span<const char* const> choices_of(const lmb_toon_field& field) {
    return {field.choices, field.choices ? static_cast<size_t>(field.max) + 1 : 0};
}

bool fits(const lmb_toon_field& field, std::span<const float> values) {
    return values.size() == component_count(field) && std::ranges::all_of(values, [&](float value) {
               return value >= field.min && value <= field.max && (!is_whole(field) || value == std::floor(value));
           });
}

std::string accepted(const lmb_toon_field& field) {
    const char* kind = is_whole(field) ? "a whole number" : component_count(field) == 3 ? "three numbers" : "a number";
    return fmt::format("{} from {} to {}", kind, field.min, field.max);
}

// Nothing if any part of the text is not a number.
std::vector<float> parse_numbers(std::string_view text) {
    std::vector<float> values;
    for (const char *next = text.data(), *const end = next + text.size();; ++next) {
        const auto [stop, error] = std::from_chars(next, end, values.emplace_back());
        if (error != std::errc() || (stop != end && *stop != ',')) return {};
        if (stop == end) return values;
        next = stop;
    }
}

}  // namespace

std::span<const lmb_toon_field> toon_fields() {
    return all_toon_fields;
}

lmb_toon_desc default_toon() {
    return {.struct_size = sizeof(lmb_toon_desc),
            .enabled = 1,
            .shade_color = {0.45f, 0.4f, 0.55f},
            .shade_from_base = 1,
            .shading_shift_scale = 1.0f,
            .shading_toony = 0.9f,
            .gi_equalization = 0.9f,
            .self_shadow = 1.0f,
            .rim_intensity = 1.0f,
            .rim_width = 0.6f,
            .face_forward = {0.0f, 0.0f, 1.0f},
            .face_up = {0.0f, 1.0f, 0.0f},
            .matcap_color = {1.0f, 1.0f, 1.0f},
            .parametric_rim_power = 5.0f,
            .rim_lighting_mix = 1.0f,
            .outline_width_channel = 1,
            .outline_lighting_mix = 1.0f,
            .uv_mask_channel = 2};
}

void validate(const lmb_toon_desc& desc, std::string_view subject) {
    for (const lmb_toon_field& field : toon_fields()) {
        if (is_texture(field) || field.type == LMB_TOON_BOOL) continue;
        const float whole = is_whole(field) ? static_cast<float>(field_of<int32_t>(desc, field)) : 0.0f;
        const std::span values(is_whole(field) ? &whole : &field_of<float>(desc, field), component_count(field));
        require(fits(field, values), "{}: {} is {}, but must be {}", subject, field.name, fmt::join(values, ","),
                accepted(field));
    }
    require(glm::length(glm::cross(glm::make_vec3(desc.face_up), glm::make_vec3(desc.face_forward))) > 1e-6f,
            "{}: faceForward and faceUp must not be zero or parallel", subject);
}

void set_toon_field(lmb_toon_desc& desc, std::string_view name, std::string_view text, std::string_view subject) {
    const auto* field = std::ranges::find(all_toon_fields, name, &lmb_toon_field::name);
    if (field == std::end(all_toon_fields)) {
        std::vector<const char*> names;
        for (const lmb_toon_field& each : toon_fields()) {
            if (!is_texture(each)) names.push_back(each.name);
        }
        fail(LMB_ERROR_INVALID, "{}: '{}' is not a toon field; these are: {}", subject, name, fmt::join(names, ", "));
    }
    require(!is_texture(*field), "{}: {} is a texture, which only the model can set", subject, name);
    const auto choices = choices_of(*field);
    const auto chosen = std::ranges::find(choices, text);
    const std::vector<float> values =
        chosen != choices.end() ? std::vector{static_cast<float>(chosen - choices.begin())} : parse_numbers(text);
    require(fits(*field, values), "{} is '{}', but must be {}", subject, text,
            choices.empty() ? accepted(*field) : fmt::format("one of: {}", fmt::join(choices, ", ")));

    std::byte* target = reinterpret_cast<std::byte*>(&desc) + field->offset;
    const auto whole = static_cast<int32_t>(values[0]);
    std::memcpy(target, is_whole(*field) ? static_cast<const void*>(&whole) : values.data(), 4 * values.size());
}

}  // namespace lambent::scene
