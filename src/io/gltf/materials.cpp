#include <cmath>

#include "io/gltf/checked.hpp"
#include "io/gltf/import.hpp"
#include "io/gltf/toon.hpp"

namespace lambent::io::gltf {
namespace {

enum class Encoding { linear, srgb };

lmb_wrap to_wrap(int mode) {
    if (mode == TINYGLTF_TEXTURE_WRAP_REPEAT) return LMB_WRAP_REPEAT;
    if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return LMB_WRAP_CLAMP;
    if (mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT) return LMB_WRAP_MIRROR;
    refuse("wrap mode {} is not one of glTF's", mode);
}

lmb_alpha_mode to_alpha_mode(const std::string& mode) {
    if (mode == "OPAQUE") return LMB_ALPHA_OPAQUE;
    if (mode == "MASK") return LMB_ALPHA_MASK;
    if (mode == "BLEND") return LMB_ALPHA_BLEND;
    refuse("alphaMode is \"{}\", but must be OPAQUE, MASK or BLEND", mode);
}

// KHR_texture_transform: scale, then turn counter-clockwise in a picture whose v runs down, then offset.
void read_uv_transform(const tinygltf::Value& source, std::span<float, 6> columns) {
    const glm::dvec2 scale = pair(source, "scale", glm::dvec2(1.0));
    const glm::dvec2 offset = pair(source, "offset", glm::dvec2(0.0));
    const double cosine = std::cos(number(source, "rotation", 0.0));
    const double sine = std::sin(number(source, "rotation", 0.0));
    const double matrix[6] = {scale.x * cosine, -scale.x * sine, scale.y * sine, scale.y * cosine, offset.x, offset.y};
    for (size_t i = 0; i < columns.size(); ++i) columns[i] = finite(matrix[i], "a texture transform's element");
    // To the library, six zeros mean the identity.
    if (scale == glm::dvec2(0.0)) columns[0] = std::numeric_limits<float>::min();
}

class MaterialReader {
public:
    explicit MaterialReader(Import& job) : job_(job) {}

    Material read(const tinygltf::Material& source) {
        if (source.extensions.contains("KHR_materials_unlit")) return read_unlit(source);
        const tinygltf::PbrMetallicRoughness& pbr = source.pbrMetallicRoughness;
        lmb_material_desc desc{.struct_size = sizeof(lmb_material_desc),
                               .metallic = fraction(pbr.metallicFactor, "metallicFactor"),
                               .roughness = fraction(pbr.roughnessFactor, "roughnessFactor"),
                               .specular = read_specular(member(source.extensions, "KHR_materials_specular")),
                               .normal_scale = finite(source.normalTexture.scale, "the normal texture's scale"),
                               .alpha_mode = to_alpha_mode(source.alphaMode),
                               .alpha_cutoff = in_range(source.alphaCutoff, "alphaCutoff"),
                               .double_sided = source.doubleSided,
                               .base_color_texture = read_slot(pbr.baseColorTexture, Encoding::srgb),
                               .metallic_roughness_texture = read_slot(pbr.metallicRoughnessTexture, Encoding::linear),
                               .normal_texture = read_slot(source.normalTexture, Encoding::linear),
                               .emission_texture = read_slot(source.emissiveTexture, Encoding::srgb)};

        const tinygltf::Value& transmission = member(source.extensions, "KHR_materials_transmission");
        desc.transmission = fraction(number(transmission, "transmissionFactor", 0.0), "transmissionFactor");
        desc.transmission_texture =
            read_slot(texture_info(member(transmission, "transmissionTexture")), Encoding::linear);

        const glm::dvec4 base_color = to_vector(pbr.baseColorFactor, "baseColorFactor", glm::dvec4(1.0));
        for (int i = 0; i < 4; ++i) desc.base_color[i] = fraction(base_color[i], "baseColorFactor");
        const Glow emission{
            to_vector(source.emissiveFactor, "emissiveFactor", glm::dvec3(0.0)),
            number(member(source.extensions, "KHR_materials_emissive_strength"), "emissiveStrength", 1.0)};
        for (int i = 0; i < 3; ++i) desc.emission[i] = in_range(emission.color[i] * emission.strength, "its emission");
        const auto read_toon_slot = [this](const tinygltf::TextureInfo& info, bool srgb) {
            return read_slot(info, srgb ? Encoding::srgb : Encoding::linear);
        };
        return {source.name, desc, emission, read_toon(job_, source, read_toon_slot)};
    }

    const std::vector<Texture>& textures() const { return textures_.keys(); }

private:
    // All but its base colour and alpha is for viewers that lack the extension. It bounces light as a matte surface.
    Material read_unlit(const tinygltf::Material& source) {
        tinygltf::Material plain;
        plain.name = source.name;
        plain.pbrMetallicRoughness.baseColorFactor = source.pbrMetallicRoughness.baseColorFactor;
        plain.pbrMetallicRoughness.baseColorTexture = source.pbrMetallicRoughness.baseColorTexture;
        plain.alphaMode = source.alphaMode;
        plain.alphaCutoff = source.alphaCutoff;
        plain.doubleSided = source.doubleSided;
        Material material = read(plain);
        material.desc.metallic = material.desc.specular = 0.0f;
        material.desc.unlit = true;
        return material;
    }

    // Exporters do overshoot, and viewers forgive them.
    float fraction(double value, std::string_view name) {
        constexpr double rounding = 1e-5;
        const double clamped = std::clamp(value, 0.0, 1.0);
        if (std::abs(value - clamped) > rounding) job_.warn(fmt::format("a {} outside 0 to 1 is clamped", name));
        return static_cast<float>(clamped);
    }

    float read_specular(const tinygltf::Value& source) {
        const float factor = fraction(number(source, "specularFactor", 1.0), "specularFactor");
        bool varied = given(member(source, "specularTexture")) || given(member(source, "specularColorTexture"));
        for (const tinygltf::Value& channel : member(source, "specularColorFactor").Get<tinygltf::Value::Array>()) {
            varied = varied || channel.GetNumberAsDouble() != 1.0;
        }
        if (varied && factor > 0.0f) job_.warn("the colour and textures of KHR_materials_specular are ignored");
        return factor;
    }

    template <class TextureInfo>
    lmb_texture_ref read_slot(const TextureInfo& info, Encoding encoding) {
        if (info.index == absent) return {};
        const tinygltf::Value& transform = member(info.extensions, "KHR_texture_transform");
        const int uv_set = integer(transform, "texCoord", info.texCoord);
        if (uv_set != 0 && uv_set != 1) {
            job_.warn("textures on UV sets other than 0 and 1 are left out");
            return {};
        }
        lmb_texture_ref slot{.uv_set = static_cast<uint32_t>(uv_set)};
        slot.texture = with(job_.file.textures, info.index, "texture",
                            [&](const tinygltf::Texture& source) { return read_texture(source, encoding); });
        if (given(transform)) read_uv_transform(transform, slot.transform);
        return slot;
    }

    lmb_texture read_texture(const tinygltf::Texture& source, Encoding encoding) {
        if (source.source == absent) {
            job_.warn("textures with no image in a known format are left out");
            return 0;
        }
        at(job_.file.images, source.source, "image");
        Texture texture{.image = job_.images.add(source.source), .srgb = encoding == Encoding::srgb};
        if (source.sampler != absent) {
            with(job_.file.samplers, source.sampler, "sampler", [&](const tinygltf::Sampler& sampler) {
                texture.nearest = sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST;
                texture.wrap_u = to_wrap(sampler.wrapS);
                texture.wrap_v = to_wrap(sampler.wrapT);
            });
        }
        return textures_.add(texture) + 1;
    }

    Import& job_;
    Numbering<Texture> textures_;
};

void warn_of_missing_uvs(Import& job) {
    for (const Mesh& mesh : job.model.meshes) {
        for (const MeshPart& part : mesh.parts) {
            if (!part.material) continue;
            Material& material = job.model.materials[*part.material];
            if (material.toon && material.toon->face_shadow_texture.texture != 0 &&
                part.uvs[material.toon->face_shadow_texture.uv_set].empty()) {
                job.warn(fmt::format("material \"{}\": a mesh lacks the UVs that its faceShadowTexture needs",
                                     material.name));
            }
            for (const lmb_texture_ref* slot : texture_slots(material.desc)) {
                if (slot->texture == 0 || !part.uvs[slot->uv_set].empty()) continue;
                job.warn(fmt::format("a mesh lacks the TEXCOORD_{} that its textures need", slot->uv_set));
            }
        }
    }
}

}  // namespace

void read_materials(Import& job) {
    MaterialReader reader(job);
    for (const int index : job.materials.keys()) {
        job.model.materials.push_back(with(job.file.materials, index, "material",
                                           [&](const tinygltf::Material& source) { return reader.read(source); }));
    }
    job.model.textures = reader.textures();
    warn_of_missing_uvs(job);
}

}  // namespace lambent::io::gltf
