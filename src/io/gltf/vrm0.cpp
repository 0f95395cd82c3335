// VRM 0.x as VRM 1.0. Materials are converted as UniVRM migrates them.
#include <glm/gtc/color_space.hpp>
#include <nlohmann/json.hpp>
#include <numbers>
#include <set>

#include "io/gltf/checked.hpp"
#include "io/gltf/toon.hpp"

namespace lambent::io::gltf {
namespace {

using nlohmann::json;

// An object's member, or else an empty object, which also serves as an empty list.
const json& part_of(const json& object, const std::string& name) {
    static const json empty = json::object();
    const auto found = object.find(name);
    return found == object.end() || found->is_null() ? empty : *found;
}

// An object's whole number, or else -1. check_schema has made an integer of every one that fits an int.
int whole_of(const json& object, const char* name) {
    const json& value = part_of(object, name);
    if (value.empty()) return absent;
    if (!value.is_number_integer()) refuse("{} must be a whole number", name);
    return value.get<int>();
}

// Unity's colours are sRGB, but for alpha.
glm::dvec4 decoded(const glm::dvec4& color) {
    return glm::min(glm::convertSRGBToLinear(glm::clamp(color, 0.0, 1.0)), 1.0);
}

glm::dvec4 vector_of(const json& list) {
    return {list.at(0).get<double>(), list.at(1).get<double>(), list.at(2).get<double>(), list.at(3).get<double>()};
}

json rgb_of(const glm::dvec4& color) {
    return {color.r, color.g, color.b};
}

json rgba_of(const glm::dvec4& color) {
    return {color.r, color.g, color.b, color.a};
}

// Unity's v runs up.
json uv_transform(double scale_u, double scale_v, double offset_u, double offset_v) {
    return {{"scale", {scale_u, scale_v}}, {"offset", {offset_u, 1.0 - scale_v - offset_v}}};
}

// One entry of materialProperties.
class UnityMaterial {
public:
    explicit UnityMaterial(const json& source) : source_(source) {}

    std::string shader() const { return source_.value("shader", ""); }
    int queue() const { return whole_of(source_, "renderQueue"); }
    double number(const char* name, double fallback) const {
        return part_of(source_, "floatProperties").value(name, fallback);
    }
    glm::dvec4 vector(const char* name, const glm::dvec4& fallback) const {
        const json& list = part_of(part_of(source_, "vectorProperties"), name);
        return list.empty() ? fallback : vector_of(list);
    }
    bool has_texture(const char* name) const { return whole_of(part_of(source_, "textureProperties"), name) >= 0; }

    // Sets or clears `target[slot]`. All textures but the matcap share the main one's transform.
    void copy_texture(const char* name, json& target, const char* slot) const {
        if (!has_texture(name)) return void(target.erase(slot));
        target[slot] = {{"index", source_.at("textureProperties").at(name).get<int>()}};
        if (std::string_view(name) == "_SphereAdd") return;
        const glm::dvec4 main = vector("_MainTex", {0, 0, 1, 1});
        target[slot]["extensions"]["KHR_texture_transform"] = uv_transform(main.z, main.w, main.x, main.y);
    }

    // 0 is opaque, 1 masked, 2 blended, and 3 blended with depth; -1 for a shader that leaves the glTF material alone.
    int blend_mode() const {
        constexpr const char* unlit[] = {"VRM/UnlitTexture", "VRM/UnlitCutout", "VRM/UnlitTransparent",
                                         "VRM/UnlitTransparentZWrite"};
        const auto* found = std::ranges::find(unlit, shader());
        if (found != std::end(unlit)) return static_cast<int>(found - unlit);
        if (shader() != "VRM/MToon") return -1;
        const json& keywords = part_of(source_, "keywordMap");
        const double by_keywords = keywords.value("_ALPHABLEND_ON", false) ? 2.0 + (number("_ZWrite", 0.0) != 0.0)
                                                                           : keywords.value("_ALPHATEST_ON", false);
        return static_cast<int>(std::clamp(number("_BlendMode", by_keywords), 0.0, 3.0));
    }

private:
    const json& source_;
};

void convert_outline(const UnityMaterial& old, json& toon) {
    const auto mode = static_cast<size_t>(std::clamp(old.number("_OutlineWidthMode", 0.0), 0.0, 2.0));
    toon["outlineWidthMode"] = std::array{"none", "worldCoordinates", "screenCoordinates"}[mode];
    // Centimetres, or hundredths of half the picture's height.
    toon["outlineWidthFactor"] = old.number("_OutlineWidth", 0.5) * (mode == 2 ? 0.005 : 0.01);
    toon["outlineColorFactor"] = rgb_of(decoded(old.vector("_OutlineColor", glm::dvec4(0.0))));
    toon["outlineLightingMixFactor"] = old.number("_OutlineColorMode", 0.0) * old.number("_OutlineLightingMix", 1.0);
    old.copy_texture("_OutlineWidthTexture", toon, "outlineWidthMultiplyTexture");
}

json convert_mtoon(const UnityMaterial& old) {
    // The old ramp runs from N.L = start to end.
    const double start = old.number("_ShadeShift", 0.0);
    const double end = 1.0 + (start - 1.0) * old.number("_ShadeToony", 0.9);
    json toon{{"shadeColorFactor", rgb_of(decoded(old.vector("_ShadeColor", {0.97, 0.81, 0.86, 1.0})))},
              {"shadingToonyFactor", std::clamp(1.0 - 0.5 * (end - start), 0.0, 1.0)},
              {"shadingShiftFactor", std::clamp(-0.5 * (start + end), -1.0, 1.0)},
              {"giEqualizationFactor", 1.0 - old.number("_IndirectLightIntensity", 0.1)},
              {"parametricRimColorFactor", rgb_of(decoded(old.vector("_RimColor", glm::dvec4(0.0))))},
              {"parametricRimFresnelPowerFactor", old.number("_RimFresnelPower", 1.0)},
              {"parametricRimLiftFactor", old.number("_RimLift", 0.0)},
              {"uvAnimationScrollXSpeedFactor", old.number("_UvAnimScrollX", 0.0)},
              {"uvAnimationScrollYSpeedFactor", -old.number("_UvAnimScrollY", 0.0)},
              {"uvAnimationRotationSpeedFactor", 2.0 * std::numbers::pi * old.number("_UvAnimRotation", 0.0)},
              {"outlineWidthChannel", 0},
              {"uvAnimationMaskChannel", 0}};
    old.copy_texture(old.has_texture("_ShadeTexture") ? "_ShadeTexture" : "_MainTex", toon, "shadeMultiplyTexture");
    old.copy_texture("_SphereAdd", toon, "matcapTexture");
    old.copy_texture("_RimTexture", toon, "rimMultiplyTexture");
    old.copy_texture("_UvAnimMaskTexture", toon, "uvAnimationMaskTexture");
    convert_outline(old, toon);
    return toon;
}

// `queues` are the distinct ones of its blend mode.
json convert_material(const UnityMaterial& old, const json& fallback, const std::set<int>& queues) {
    const int mode = old.blend_mode();
    json pbr{{"baseColorFactor", rgba_of(decoded(old.vector("_Color", glm::dvec4(1.0))))}};
    old.copy_texture("_MainTex", pbr, "baseColorTexture");
    json material{{"name", fallback.value("name", "")},
                  {"pbrMetallicRoughness", pbr},
                  {"alphaMode", std::array{"OPAQUE", "MASK", "BLEND", "BLEND"}.at(mode)},
                  {"alphaCutoff", old.number("_Cutoff", 0.5)},
                  {"doubleSided", fallback.value("doubleSided", false)}};
    json toon{
        {"shadeColorFactor", {1, 1, 1}}, {"shadeFromBase", true}, {"giEqualizationFactor", 1}, {"rimIntensity", 0}};
    if (old.shader() == "VRM/MToon") {
        toon = convert_mtoon(old);
        material["doubleSided"] = old.number("_CullMode", 2.0) != 2.0;
        material["emissiveFactor"] = rgb_of(old.vector("_EmissionColor", glm::dvec4(0.0)));  // already linear
        old.copy_texture("_EmissionMap", material, "emissiveTexture");
        old.copy_texture("_BumpMap", material, "normalTexture");
        if (old.has_texture("_BumpMap")) material["normalTexture"]["scale"] = old.number("_BumpScale", 1.0);
    }
    const auto below = std::distance(queues.begin(), queues.find(old.queue()));
    const auto offset = mode == 3 ? below : mode == 2 ? below + 1 - std::ssize(queues) : 0;
    toon["transparentWithZWrite"] = mode == 3;
    toon["renderQueueOffsetNumber"] = std::clamp<ptrdiff_t>(offset, -9, 9);
    material["extensions"][mtoon_extension] = toon;
    const json& own = part_of(part_of(fallback, "extensions"), toon_extension);
    if (!own.empty()) material["extensions"][toon_extension] = own;
    return material;
}

void convert_materials(json& materials, const json& properties) {
    std::map<int, std::set<int>> queues;
    for (const json& each : properties) queues[UnityMaterial(each).blend_mode()].insert(UnityMaterial(each).queue());
    for (size_t i = 0; i < std::min(materials.size(), properties.size()); ++i) {
        const UnityMaterial old(properties.at(i));
        if (old.blend_mode() >= 0) materials[i] = convert_material(old, materials[i], queues[old.blend_mode()]);
    }
}

void convert_material_value(const json& value, size_t material, json& expression) {
    static const std::map<std::string, std::string> colors{{"_Color", "color"},
                                                           {"_EmissionColor", "emissionColor"},
                                                           {"_ShadeColor", "shadeColor"},
                                                           {"_RimColor", "rimColor"},
                                                           {"_OutlineColor", "outlineColor"}};
    const std::string property = value.value("propertyName", "");
    if (colors.contains(property)) {
        const glm::dvec4 target = vector_of(value.at("targetValue"));
        expression["materialColorBinds"].push_back(
            {{"material", material},
             {"type", colors.at(property)},
             {"targetValue", rgba_of(property == "_EmissionColor" ? target : decoded(target))}});
    } else if (property == "_MainTex_ST") {
        const glm::dvec4 target = vector_of(value.at("targetValue"));
        json bind = uv_transform(target.x, target.y, target.z, target.w);
        bind["material"] = material;
        expression["textureTransformBinds"].push_back(bind);
    }
}

// The old binds name meshes and materials' names, where the new name nodes and materials.
json convert_expression(const json& group, const json& root) {
    json expression{{"isBinary", group.value("isBinary", false)}};
    const json& nodes = part_of(root, "nodes");
    for (const json& bind : part_of(group, "binds")) {
        for (size_t node = 0; node < nodes.size(); ++node) {
            if (part_of(nodes.at(node), "mesh") != bind.at("mesh") || whole_of(bind, "index") < 0) continue;
            expression["morphTargetBinds"].push_back(
                {{"node", node}, {"index", bind.at("index")}, {"weight", bind.value("weight", 0.0) / 100.0}});
        }
    }
    const json& materials = part_of(root, "materials");
    for (const json& value : part_of(group, "materialValues")) {
        for (size_t i = 0; i < materials.size(); ++i) {
            if (materials.at(i).value("name", "") == value.value("materialName", ""))
                convert_material_value(value, i, expression);
        }
    }
    return expression;
}

std::string expression_name(const json& group) {
    static const std::map<std::string, std::string> renamed{{"a", "aa"},
                                                            {"i", "ih"},
                                                            {"u", "ou"},
                                                            {"e", "ee"},
                                                            {"o", "oh"},
                                                            {"joy", "happy"},
                                                            {"sorrow", "sad"},
                                                            {"fun", "relaxed"},
                                                            {"lookup", "lookUp"},
                                                            {"lookdown", "lookDown"},
                                                            {"lookleft", "lookLeft"},
                                                            {"lookright", "lookRight"},
                                                            {"blink_l", "blinkLeft"},
                                                            {"blink_r", "blinkRight"}};
    const std::string preset = group.value("presetName", "");
    if (preset.empty() || preset == "unknown") return group.value("name", "");
    return renamed.contains(preset) ? renamed.at(preset) : preset;
}

// The old models face -Z.
void turn_about(json& root) {
    if (part_of(root, "scenes").empty()) return;
    json& scene = root["scenes"].at(root.value("scene", size_t{0}));
    if (part_of(scene, "nodes").empty()) return;
    root["nodes"].push_back({{"rotation", {0.0, 1.0, 0.0, 0.0}}, {"children", scene["nodes"]}});
    scene["nodes"] = json::array({root["nodes"].size() - 1});
}

}  // namespace

void upgrade_vrm0(json& root) {
    const json& extensions = part_of(root, "extensions");
    if (!extensions.contains("VRM") || extensions.contains(vrm_extension)) return;
    const json old = extensions.at("VRM");
    json vrm{{"specVersion", "1.0"}};
    for (const json& bone : part_of(part_of(old, "humanoid"), "humanBones")) {
        if (whole_of(bone, "node") >= 0)
            vrm["humanoid"]["humanBones"][bone.value("bone", "")]["node"] = bone.at("node");
    }
    for (const json& group : part_of(part_of(old, "blendShapeMaster"), "blendShapeGroups")) {
        vrm["expressions"]["custom"][expression_name(group)] = convert_expression(group, root);
    }
    if (root.contains("materials")) convert_materials(root["materials"], part_of(old, "materialProperties"));
    turn_about(root);
    root["extensions"].erase("VRM");
    root["extensions"][vrm_extension] = vrm;
}

}  // namespace lambent::io::gltf
