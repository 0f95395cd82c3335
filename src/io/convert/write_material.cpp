// Phong and PBR materials as metallic-roughness ones. A texture replaces its colour, as in the programs that export
// them.
#include <algorithm>

#include "io/convert/conversion.hpp"
#include "io/convert/maps.hpp"

namespace lambent::io::convert {
namespace {

// Assimp's AI_MATKEY macros stand for three arguments.
template <class Value>
Value property(const aiMaterial& material, const char* key, unsigned type, unsigned index, Value fallback) {
    Value value{};
    return material.Get(key, type, index, value) == AI_SUCCESS ? value : fallback;
}

float unit_range(float value) {
    return value >= 0.0f ? std::min(value, 1.0f) : 0.0f;  // NaN too
}

// A Phong exponent n has the width of a microfacet lobe with alpha = sqrt(2 / (n + 2)) (Walter et al. 2007, "Microfacet
// Models for Refraction through Rough Surfaces", section 5.2), and glTF's roughness is the root of alpha.
float roughness_of(const aiMaterial& source) {
    const float exponent = std::max(property(source, AI_MATKEY_SHININESS, 0.0f), 0.0f);
    return unit_range(property(source, AI_MATKEY_ROUGHNESS_FACTOR, std::pow(2.0f / (exponent + 2.0f), 0.25f)));
}

void write_base_color(Conversion& job, const aiMaterial& source, bool vertex_colors, json& material) {
    // STL and PLY have no colour of their own, and Assimp's white would hide their shape.
    const bool bare = job.format == ".stl" || job.format == ".ply";
    const aiColor3D grey(0.6f);
    aiColor3D color =
        bare ? grey : property(source, AI_MATKEY_BASE_COLOR, property(source, AI_MATKEY_COLOR_DIFFUSE, grey));
    const std::optional<Map> base = find_map(job, source, {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE});
    const std::optional<Map> opacity = find_map(job, source, {aiTextureType_OPACITY});
    const bool unnamed = source.GetName() == aiString(AI_DEFAULT_MATERIAL_NAME);
    if (base || (vertex_colors && (bare || unnamed))) color = aiColor3D(1.0f);
    const float alpha = opacity ? 1.0f : unit_range(property(source, AI_MATKEY_OPACITY, 1.0f));

    json& pbr = material["pbrMetallicRoughness"];
    pbr["baseColorFactor"] = {unit_range(color.r), unit_range(color.g), unit_range(color.b), alpha};
    const Picture::Alpha base_alpha = base ? base->picture->alpha : Picture::Alpha::opaque;
    if (base_alpha == Picture::Alpha::cutout) material["alphaMode"] = "MASK";
    if (opacity || alpha < 1.0f) material["alphaMode"] = "BLEND";
    const bool wrong_alpha = opacity ? !base || base->picture->key != opacity->picture->key
                                     : alpha < 1.0f && base_alpha == Picture::Alpha::other;
    if (wrong_alpha) {
        pbr["baseColorTexture"] = write_packed(job, base, {{3, opacity}});
    } else if (base) {
        pbr["baseColorTexture"] = write_map(job, *base);
    }
}

void write_surface(Conversion& job, const aiMaterial& source, json& material) {
    std::optional<Map> roughness = find_map(job, source, {aiTextureType_DIFFUSE_ROUGHNESS});
    // Blender files its roughness maps as shininess. Other programs have no common scale for those.
    if (!roughness && job.from_blender) {
        roughness = find_map(job, source, {aiTextureType_SHININESS});
    } else if (!roughness && find_use(job, source, aiTextureType_SHININESS)) {
        job.warnings.insert("shininess maps are left out; roughness maps are read");
    }
    const std::optional<Map> metallic = find_map(job, source, {aiTextureType_METALNESS});
    json& pbr = material["pbrMetallicRoughness"];
    pbr["roughnessFactor"] = roughness ? 1.0f : roughness_of(source);
    pbr["metallicFactor"] = metallic ? 1.0f : unit_range(property(source, AI_MATKEY_METALLIC_FACTOR, 0.0f));
    if (roughness || metallic)
        pbr["metallicRoughnessTexture"] = write_packed(job, std::nullopt, {{1, roughness}, {2, metallic}});
    // Exporters write a specular colour of one half for an ordinary non-metal.
    const aiColor3D specular = property(source, AI_MATKEY_COLOR_SPECULAR, aiColor3D(0.5f));
    material["extensions"]["KHR_materials_specular"]["specularFactor"] =
        unit_range(2.0f * std::max({specular.r, specular.g, specular.b}));

    // Normal maps are often filed as bump maps.
    std::optional<Map> normals = find_map(job, source, {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA});
    if (!normals) {
        normals = find_map(job, source, {aiTextureType_HEIGHT});
        if (normals && !normals->picture->holds_normals) {
            job.warnings.insert("bump maps are left out; normal maps are read");
            return;
        }
    }
    if (normals) material["normalTexture"] = write_map(job, *normals);
}

void write_emission(Conversion& job, const aiMaterial& source, json& material) {
    aiColor3D emission = property(source, AI_MATKEY_COLOR_EMISSIVE, aiColor3D(0.0f));
    if (const std::optional<Map> map = find_map(job, source, {aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE})) {
        material["emissiveTexture"] = write_map(job, *map);
        if (emission.IsBlack()) emission = aiColor3D(1.0f);
    }
    const float strength = std::max({1.0f, emission.r, emission.g, emission.b});
    material["emissiveFactor"] = {unit_range(emission.r / strength), unit_range(emission.g / strength),
                                  unit_range(emission.b / strength)};
    material["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"] = strength;
}

}  // namespace

size_t write_material(Conversion& job, const aiMaterial& source, bool vertex_colors) {
    // None of these formats culls, and their winding is not to be trusted.
    json material{{"name", source.GetName().C_Str()}, {"doubleSided", true}};
    write_base_color(job, source, vertex_colors, material);
    write_surface(job, source, material);
    write_emission(job, source, material);
    return job.out.append("materials", std::move(material));
}

}  // namespace lambent::io::convert
