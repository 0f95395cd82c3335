// VRMC_vrm 1.0: the humanoid's bones, and expressions.
#include <fmt/format.h>

#include "io/gltf/checked.hpp"
#include "io/gltf/toon.hpp"

namespace lambent::io::gltf {
namespace {

const tinygltf::Value::Array& items(const tinygltf::Value& object, const std::string& name) {
    return member(object, name).Get<tinygltf::Value::Array>();
}

// The place of a string member among `names`; 0 if it is not given.
size_t choice(const tinygltf::Value& object, const std::string& name, std::initializer_list<const char*> names) {
    const std::string value = text(object, name, *names.begin());
    const auto* chosen = std::ranges::find(names, value);
    if (chosen == names.end()) refuse("{} is \"{}\", but must be one of: {}", name, value, fmt::join(names, ", "));
    return static_cast<size_t>(chosen - names.begin());
}

// These two give nothing for a thing that the scene does not use.
std::optional<uint32_t> node_of(const Import& job, const tinygltf::Value& source) {
    at(job.file.nodes, integer(source, "node", absent), "node");
    return job.nodes.find(integer(source, "node", absent));
}

std::optional<uint32_t> material_of(const Import& job, const tinygltf::Value& source) {
    at(job.file.materials, integer(source, "material", absent), "material");
    return job.materials.find(integer(source, "material", absent));
}

void read_morph_bind(Import& job, const tinygltf::Value& bind, Expression& expression) {
    const std::optional<uint32_t> node = node_of(job, bind);
    const size_t target = natural(bind, "index");
    const float weight = finite(number(bind, "weight", 0.0), "weight");
    for (uint32_t i = 0; i < job.model.instances.size(); ++i) {
        if (job.model.instances[i].node != node) continue;
        if (target < job.model.instances[i].weights.size()) {
            expression.morphs.push_back({i, static_cast<uint32_t>(target), weight});
        } else {
            job.warn("an expression names a morph target that its mesh lacks");
        }
    }
}

Expression read_expression(Import& job, const tinygltf::Value& source) {
    const auto override_of = [&](const char* name) {
        return static_cast<Expression::Override>(choice(source, name, {"none", "block", "blend"}));
    };
    Expression expression{.binary = member(source, "isBinary").Get<bool>(),
                          .blink = override_of("overrideBlink"),
                          .look = override_of("overrideLookAt"),
                          .mouth = override_of("overrideMouth")};
    for (const tinygltf::Value& bind : items(source, "morphTargetBinds")) read_morph_bind(job, bind, expression);
    for (const tinygltf::Value& bind : items(source, "materialColorBinds")) {
        const auto color = static_cast<Expression::Color>(
            choice(bind, "type", {"color", "emissionColor", "shadeColor", "matcapColor", "rimColor", "outlineColor"}));
        if (const auto material = material_of(job, bind))
            expression.tints.push_back({*material, color, numbers(bind, "targetValue", glm::dvec4(1.0))});
    }
    for (const tinygltf::Value& bind : items(source, "textureTransformBinds")) {
        if (const auto material = material_of(job, bind)) {
            expression.uv_transforms.push_back(
                {*material, pair(bind, "scale", glm::dvec2(1.0)), pair(bind, "offset", glm::dvec2(0.0))});
        }
    }
    return expression;
}

}  // namespace

void read_avatar(Import& job) {
    if (!job.file.extensions.contains(vrm_extension)) return;
    const tinygltf::Value& vrm = member(job.file.extensions, vrm_extension);
    Avatar avatar;
    const tinygltf::Value& bones = member(member(vrm, "humanoid"), "humanBones");
    for (const std::string& name : bones.Keys()) {
        const auto node = naming(fmt::format("the bone {}", name), [&] { return node_of(job, member(bones, name)); });
        if (node) avatar.bones[name] = *node;
    }
    for (const char* kind : {"custom", "preset"}) {
        const tinygltf::Value& expressions = member(member(vrm, "expressions"), kind);
        for (const std::string& name : expressions.Keys()) {
            avatar.expressions[name] = naming(fmt::format("the expression {}", name),
                                              [&] { return read_expression(job, member(expressions, name)); });
        }
    }
    job.model.avatar = std::move(avatar);
}

}  // namespace lambent::io::gltf
