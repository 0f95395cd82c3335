// VRMC_materials_mtoon, and LAMBENT_materials_toon, which has all of its fields and more.
#include "io/gltf/toon.hpp"

#include <fmt/format.h>

#include "io/gltf/checked.hpp"
#include "io/toon_fields.hpp"

namespace lambent::io::gltf {
namespace {

class ToonReader {
public:
    // Exporters let MToon's values overshoot, so there they are clamped, with a warning that begins with `subject`.
    ToonReader(Import& job, const TextureReader& read_texture, std::string subject, bool forgiving)
        : job_(job), read_texture_(read_texture), subject_(std::move(subject)), forgiving_(forgiving) {}

    void read(const tinygltf::Value& source, lmb_toon_desc& desc) {
        for (const std::string& name : source.Keys()) {
            const std::span<const lmb_toon_field> fields = toon_fields();
            const auto field = std::ranges::find(fields, name, &lmb_toon_field::name);
            if (field != fields.end()) {
                read_field(source, *field, desc);
            } else if (name != "specVersion" && name != "extras" && name != "extensions") {
                job_.warn(fmt::format("{}: {} is not a toon field, and is ignored", subject_, name));
            }
        }
        const tinygltf::Value& shift = member(source, "shadingShiftTexture");
        desc.shading_shift_scale =
            finite(number(shift, "scale", desc.shading_shift_scale), "shadingShiftTexture's scale");
    }

private:
    float checked(double value, const lmb_toon_field& field) {
        const double clamped = std::clamp<double>(value, field.min, field.max);
        if (!forgiving_ || clamped == value) return in_range(value, field.name, field.min, field.max);
        job_.warn(fmt::format("{}: {} is {:g}, and is clamped to {:g}", subject_, field.name, value, clamped));
        return static_cast<float>(clamped);
    }

    lmb_texture_ref read_slot(const tinygltf::Value& source, const lmb_toon_field& field) {
        const tinygltf::TextureInfo info = texture_info(source);
        if (info.index == absent) refuse("it must be an object with an index");
        const lmb_texture_ref slot = read_texture_(info, field.type == LMB_TOON_COLOR_TEXTURE);
        if (slot.texture == 0) job_.warn(fmt::format("{}: {} is left out", subject_, field.name));
        return slot;
    }

    void read_field(const tinygltf::Value& source, const lmb_toon_field& field, lmb_toon_desc& desc) {
        const tinygltf::Value& value = member(source, field.name);
        if (is_texture(field)) {
            field_of<lmb_texture_ref>(desc, field) = naming(field.name, [&] { return read_slot(value, field); });
        } else if (field.type == LMB_TOON_BOOL) {
            if (!value.IsBool()) refuse("{} must be true or false", field.name);
            field_of<uint32_t>(desc, field) = value.Get<bool>();
        } else if (field.type == LMB_TOON_CHOICE) {
            const std::span choices(field.choices, static_cast<size_t>(field.max) + 1);
            const std::string name = text(source, field.name, "");
            const auto chosen = std::ranges::find(choices, name);
            if (chosen == choices.end())
                refuse("{} is \"{}\", but must be one of: {}", field.name, name, fmt::join(choices, ", "));
            field_of<int32_t>(desc, field) = static_cast<int32_t>(chosen - choices.begin());
        } else if (field.type == LMB_TOON_INT) {
            field_of<int32_t>(desc, field) = static_cast<int32_t>(checked(integer(source, field.name, 0), field));
        } else if (field.type == LMB_TOON_FLOAT) {
            field_of<float>(desc, field) = checked(number(source, field.name, 0.0), field);
        } else {
            const glm::dvec3 triple = numbers(source, field.name, glm::dvec3(0.0));
            for (int i = 0; i < 3; ++i) field_of<float[3]>(desc, field)[i] = checked(triple[i], field);
        }
    }

    Import& job_;
    const TextureReader& read_texture_;
    std::string subject_;
    bool forgiving_;
};

// An unlit colour would glow in a dim room. This look is as flat, and the same under a sun of irradiance pi.
tinygltf::Value flat_look() {
    using tinygltf::Value;
    return Value(Value::Object{{"shadeColorFactor", Value(Value::Array(3, Value(1.0)))},
                               {"giEqualizationFactor", Value(1.0)},
                               {"rimIntensity", Value(0.0)}});
}

}  // namespace

void prefer_toon(Import& job) {
    for (tinygltf::Material& material : job.file.materials) {
        tinygltf::ExtensionMap& extensions = material.extensions;
        const bool mtoon = extensions.contains(mtoon_extension);
        const bool flat = extensions.contains("KHR_materials_unlit") && job.file.extensions.contains(vrm_extension);
        if (flat && !mtoon) extensions.try_emplace(toon_extension, flat_look());
        // A toon material may carry the unlit extension for readers that know nothing better.
        if (mtoon || extensions.contains(toon_extension)) extensions.erase("KHR_materials_unlit");
        if (mtoon || flat) material.pbrMetallicRoughness.metallicFactor = 0.0;
    }
    // Vertex colours play no part in MToon.
    for (Mesh& mesh : job.model.meshes) {
        for (MeshPart& part : mesh.parts) {
            if (part.material &&
                job.file.materials[job.materials.keys()[*part.material]].extensions.contains(mtoon_extension))
                part.colors.clear();
        }
    }
}

std::optional<lmb_toon_desc> read_toon(Import& job, const tinygltf::Material& source,
                                       const TextureReader& read_texture) {
    const bool mtoon = source.extensions.contains(mtoon_extension);
    if (!mtoon && !source.extensions.contains(toon_extension)) return std::nullopt;
    lmb_toon_desc desc = lmb_default_toon();
    if (mtoon) {
        std::fill_n(desc.shade_color, 3, 0.0f);
        desc.shade_from_base = 0;
    }
    for (const char* extension : {mtoon_extension, toon_extension}) {
        ToonReader reader(job, read_texture, fmt::format("material \"{}\"", source.name), extension == mtoon_extension);
        naming(extension, [&] { reader.read(member(source.extensions, extension), desc); });
    }
    return desc;
}

}  // namespace lambent::io::gltf
