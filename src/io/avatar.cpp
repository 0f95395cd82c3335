#include "io/avatar.hpp"

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "io/pose.hpp"

namespace lambent::io {
namespace {

// A joint's turn from the T pose, in degrees, for the left side of an avatar that faces +Z.
struct Bend {
    const char* bone;
    double down;
    double forward;
};

constexpr double relaxed_arm_degrees = 68.0;
constexpr Bend relaxed_bends[] = {{"LowerArm", 3, 18},           {"Hand", 4, 0},          {"IndexProximal", 12, 0},
                                  {"IndexIntermediate", 18, 0},  {"IndexDistal", 10, 0},  {"MiddleProximal", 18, 0},
                                  {"MiddleIntermediate", 24, 0}, {"MiddleDistal", 12, 0}, {"RingProximal", 22, 0},
                                  {"RingIntermediate", 28, 0},   {"RingDistal", 14, 0},   {"LittleProximal", 26, 0},
                                  {"LittleIntermediate", 30, 0}, {"LittleDistal", 16, 0}};

// Turns a node about its own place. The axes are the model's in `rest`, so the order of turns does not matter.
void bend_joint(Model& model, const Pose& rest, uint32_t node, double side, double down, double forward) {
    const glm::dvec3 pivot(rest[node][3]);
    glm::dmat4 turn = glm::translate(glm::dmat4(1.0), pivot);
    turn = glm::rotate(turn, -side * glm::radians(down), {0.0, 0.0, 1.0});
    turn = glm::rotate(turn, -side * glm::radians(forward), {0.0, 1.0, 0.0});
    const std::optional<uint32_t> parent = model.nodes[node].parent;
    const glm::dmat4 model_from_parent = parent ? rest[*parent] : glm::dmat4(1.0);
    if (glm::determinant(model_from_parent) == 0.0) return;
    model.nodes[node].matrix = glm::inverse(model_from_parent) * glm::translate(turn, -pivot) * rest[node];
}

// VRMC_vrm 1.0, "Procedural override": the share that is left to an expression of this name.
float share_left(const std::string& name, const Avatar& avatar, const ExpressionWeights& weights) {
    const auto among = [&](std::initializer_list<const char*> names) { return std::ranges::count(names, name) > 0; };
    Expression::Override Expression::*const group = among({"blink", "blinkLeft", "blinkRight"}) ? &Expression::blink
                                                    : among({"lookUp", "lookDown", "lookLeft", "lookRight"})
                                                        ? &Expression::look
                                                    : among({"aa", "ih", "ou", "ee", "oh"}) ? &Expression::mouth
                                                                                            : nullptr;
    float taken = 0.0f;
    for (const auto& [other, weight] : weights) {
        if (!group || other == name || weight == 0.0f) continue;
        const Expression::Override mode = avatar.expressions.at(other).*group;
        if (mode != Expression::Override::none) taken += mode == Expression::Override::block ? 1.0f : weight;
    }
    return std::max(1.0f - taken, 0.0f);
}

// Empty if the material has no such colour.
std::span<float> color_of(Material& material, Expression::Color color) {
    if (color == Expression::Color::base) return material.desc.base_color;
    if (color == Expression::Color::emission) return material.desc.emission;
    if (!material.toon) return {};
    lmb_toon_desc& toon = *material.toon;
    const std::array<std::span<float>, 4> colors{toon.shade_color, toon.matcap_color, toon.parametric_rim_color,
                                                 toon.outline_color};
    return colors.at(static_cast<size_t>(color) - static_cast<size_t>(Expression::Color::shade));
}

// Those that follow the mesh's UVs.
std::vector<lmb_texture_ref*> uv_slots(Material& material) {
    std::vector<lmb_texture_ref*> slots;
    for (lmb_texture_ref* slot : texture_slots(material.desc)) slots.push_back(slot);
    if (!material.toon) return slots;
    lmb_toon_desc& toon = *material.toon;
    slots.insert(slots.end(), {&toon.shade_texture, &toon.shading_shift_texture, &toon.rim_multiply_texture,
                               &toon.outline_width_texture, &toon.uv_mask_texture});
    return slots;
}

glm::mat3x2 transform_of(const lmb_texture_ref& slot) {
    const glm::mat3x2 transform = glm::make_mat3x2(slot.transform);
    return transform == glm::mat3x2(0.0f) ? glm::mat3x2(1.0f) : transform;
}

// Each bind moves its value from the neutral one towards its own.
void add_expression(Model& model, std::vector<Material>& neutral, const Expression& expression, float weight) {
    for (const Expression::Morph& morph : expression.morphs) {
        model.instances[morph.instance].weights[morph.target] += weight * morph.weight;
    }
    for (const Expression::Tint& tint : expression.tints) {
        const std::span<float> now = color_of(model.materials[tint.material], tint.color);
        const std::span<float> rest = color_of(neutral[tint.material], tint.color);
        const float limit = tint.color == Expression::Color::emission ? std::numeric_limits<float>::max() : 1.0f;
        for (size_t i = 0; i < now.size(); ++i) {
            now[i] = std::clamp(now[i] + weight * (tint.value[static_cast<int>(i)] - rest[i]), 0.0f, limit);
        }
    }
    for (const Expression::UvTransform& bind : expression.uv_transforms) {
        const std::vector<lmb_texture_ref*> now = uv_slots(model.materials[bind.material]);
        const std::vector<lmb_texture_ref*> rest = uv_slots(neutral[bind.material]);
        const glm::mat3x2 target({bind.scale.x, 0.0f}, {0.0f, bind.scale.y}, bind.offset);
        for (size_t i = 0; i < now.size(); ++i) {
            const glm::mat3x2 moved = transform_of(*now[i]) + weight * (target - transform_of(*rest[i]));
            std::copy_n(glm::value_ptr(moved), 6, now[i]->transform);
        }
    }
}

}  // namespace

void relax_pose(Model& model) {
    if (!model.avatar) return;
    const std::map<std::string, uint32_t>& bones = model.avatar->bones;
    const auto moves_bone = [&](const Channel& channel) {
        return channel.moves_node() &&
               std::ranges::any_of(bones, [&](const auto& bone) { return bone.second == channel.target; });
    };
    if (std::ranges::any_of(model.clips,
                            [&](const Clip& clip) { return std::ranges::any_of(clip.channels, moves_bone); }))
        return;

    const Pose rest = pose_at(model, 0.0);
    for (const auto& [prefix, side] : {std::pair<std::string, double>("left", 1.0), {"right", -1.0}}) {
        const auto upper = bones.find(prefix + "UpperArm");
        const auto lower = bones.find(prefix + "LowerArm");
        if (upper == bones.end() || lower == bones.end()) continue;
        const glm::dvec3 arm(rest[lower->second][3] - rest[upper->second][3]);
        const double lowered = glm::degrees(std::atan2(-arm.y, side * arm.x));
        if (std::abs(lowered) >= relaxed_arm_degrees) continue;
        bend_joint(model, rest, upper->second, side, relaxed_arm_degrees - lowered, 0.0);
        for (const Bend& bend : relaxed_bends) {
            const auto bone = bones.find(prefix + bend.bone);
            if (bone != bones.end()) bend_joint(model, rest, bone->second, side, bend.down, bend.forward);
        }
    }
}

void express(Model& model, const ExpressionWeights& weights) {
    if (!model.avatar) return;
    const Avatar& avatar = *model.avatar;
    ExpressionWeights known;
    for (const auto& [name, weight] : weights) {
        const auto expression = avatar.expressions.find(name);
        if (expression == avatar.expressions.end()) continue;
        known[name] = expression->second.binary ? static_cast<float>(weight > 0.5f) : weight;
    }
    std::vector<Material> neutral = model.materials;
    for (const auto& [name, weight] : known) {
        const Expression& expression = avatar.expressions.at(name);
        const float share = share_left(name, avatar, known);
        add_expression(model, neutral, expression, weight * (expression.binary ? std::floor(share) : share));
    }
}

}  // namespace lambent::io
