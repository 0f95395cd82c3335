#include "render/toon/tables.hpp"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <map>

#include "core/error.hpp"

namespace lambent::render {
namespace {

static_assert(OUTLINE_WORLD == LMB_OUTLINE_WORLD && OUTLINE_SCREEN == LMB_OUTLINE_SCREEN &&
              OUTLINE_EDGES == LMB_OUTLINE_EDGES);

static_assert(LMB_MAX_TRIANGLES <= 1u << 27, "pack_toon_pixel has 27 bits for a triangle");

// Their buffer then fits any device, and an outline's key has 11 bits left for depth.
constexpr uint max_hulls = 1u << 21;

// An offset never moves a layer out of its class.
uint queue_of(const lmb_toon_desc& look, const Material& material) {
    if (material.alpha_mode != ALPHA_BLEND) return QUEUE_MASKED;
    return (look.blend_writes_depth ? QUEUE_BLENDED_WITH_DEPTH : QUEUE_BLENDED) + look.queue_offset;
}

uint flags_of(const lmb_toon_desc& look, const Material& material, float outline_width) {
    const bool scrolls = look.uv_scroll_x != 0.0f || look.uv_scroll_y != 0.0f || look.uv_rotation != 0.0f;
    // The tracer's own alpha test knows nothing of scrolling.
    const bool moving_mask = scrolls && material.alpha_mode == ALPHA_MASK;
    const bool hull = look.outline_mode == LMB_OUTLINE_WORLD || look.outline_mode == LMB_OUTLINE_SCREEN;
    const auto flag = [](bool set, uint bit) { return set ? bit : 0u; };
    return TOON_ON | flag(look.shade_from_base, TOON_SHADE_FROM_BASE) | flag(look.hair, TOON_HAIR) |
           flag(moving_mask || material.alpha_mode == ALPHA_BLEND, TOON_LAYER) |
           flag(moving_mask || look.blend_writes_depth, TOON_WRITES_DEPTH) |
           flag(hull && outline_width > 0.0f, TOON_HULL) | flag(scrolls, TOON_SCROLLS);
}

// A face's texture is drawn for a light on its left. For one on its right, u becomes 1 - u.
TextureUse mirrored(TextureUse use) {
    for (int column = 0; column < 3; ++column) use.transform[column].x = -use.transform[column].x;
    use.transform[2].x += 1.0f;
    return use;
}

ToonMaterial toon_material(const lmb_toon_desc& look, const Material& material, const scene::Scene& scene,
                           float outline_scale) {
    const float outline_width = look.outline_width * outline_scale;
    ToonMaterial made{.flags = flags_of(look, material, outline_width),
                      .queue = queue_of(look, material),
                      .shade = glm::make_vec3(look.shade_color),
                      .shift = look.shading_shift,
                      .shift_scale = look.shading_shift_scale,
                      .toony = look.shading_toony,
                      .equalization = look.gi_equalization,
                      .self_shadow = look.self_shadow,
                      .hair_shadow_m = look.hair ? 0.0f : look.hair_shadow_width,  // else it would shadow all of itself
                      .rim_intensity = look.rim_intensity,
                      .rim_width = look.rim_width,
                      .metallic = material.metallic,
                      .matcap = glm::make_vec3(look.matcap_color),
                      .sheen = glm::make_vec3(look.parametric_rim_color),
                      .sheen_power = look.parametric_rim_power,
                      .sheen_lift = look.parametric_rim_lift,
                      .sheen_lighting = look.rim_lighting_mix,
                      .outline_mode = static_cast<uint>(look.outline_mode),
                      .outline_width = outline_width,
                      .outline_channel = static_cast<uint>(look.outline_width_channel),
                      .outline_color = glm::make_vec3(look.outline_color),
                      .outline_lighting = look.outline_lighting_mix,
                      .scroll = {look.uv_scroll_x, look.uv_scroll_y, look.uv_rotation},
                      .scroll_channel = static_cast<uint>(look.uv_mask_channel),
                      .face_forward = glm::make_vec3(look.face_forward),
                      .face_up = glm::make_vec3(look.face_up)};
    made.textures[BASE_TEXTURE] = material.base_color_texture;
    made.textures[EMISSION_TEXTURE] = material.emission_texture;
    made.textures[SHADE_TEXTURE] = scene.texture_use(look.shade_texture);
    made.textures[SHIFT_TEXTURE] = scene.texture_use(look.shading_shift_texture);
    made.textures[SHEEN_MASK_TEXTURE] = scene.texture_use(look.rim_multiply_texture);
    made.textures[MATCAP_TEXTURE] = scene.texture_use({look.matcap_texture.texture});
    made.textures[FACE_TEXTURE] = scene.texture_use(look.face_shadow_texture);
    made.textures[MIRRORED_FACE_TEXTURE] = mirrored(made.textures[FACE_TEXTURE]);
    made.textures[RAMP_TEXTURE] = scene.texture_use(look.ramp_texture);
    made.textures[OUTLINE_TEXTURE] = scene.texture_use(look.outline_width_texture);
    made.textures[SCROLL_MASK_TEXTURE] = scene.texture_use(look.uv_mask_texture);
    for (uint slot = 0; slot < TOON_TEXTURE_SLOTS; ++slot)
        made.used_textures |= uint{made.textures[slot].index != NONE} << slot;
    return made;
}

// Triangles at even steps through all of a character's. Detail gathers in the head, and so do they.
void add_anchors(const scene::Scene& scene, std::span<const uint> members, std::vector<SceneTriangle>& anchors) {
    const auto mesh_of = [&](uint instance) -> const scene::Mesh& {
        return scene.meshes()[scene.instances()[instance].mesh];
    };
    size_t total = 0;
    for (const uint member : members) total += mesh_of(member).triangle_count;
    size_t passed = 0;
    for (size_t i = 0; i < ANCHORS; ++i) {
        const size_t wanted = (2 * i + 1) * total / (size_t{2} * ANCHORS);
        for (; wanted >= passed + mesh_of(members[0]).triangle_count; members = members.subspan(1)) {
            passed += mesh_of(members[0]).triangle_count;
        }
        anchors.push_back({members[0], mesh_of(members[0]).first_triangle + static_cast<uint>(wanted - passed)});
    }
}

// Takes in one instance's toon parts. Returns whether it has any, and whether any of them is more than scenery.
std::pair<bool, bool> add_parts(ToonTables& tables, uint instance, const scene::Mesh& mesh,
                                std::span<const std::optional<lmb_toon_desc>> looks) {
    std::pair<bool, bool> found;
    for (const scene::Part& part : mesh.parts) {
        const std::optional<lmb_toon_desc>& look = looks[part.material];
        if (!look) continue;
        found = {true, found.second || !look->scenery};
        const ToonMaterial& material = tables.materials[part.material];
        tables.flags |= material.flags;
        if (material.textures[FACE_TEXTURE].index != NONE && tables.instances[instance].head == NONE) {
            tables.instances[instance].head = static_cast<uint>(tables.heads.size());
            tables.heads.push_back({instance, part.main_joint});
        }
        if (!(material.flags & TOON_HULL)) continue;
        tables.hull_spans.push_back({tables.hull_count, {instance, mesh.first_triangle + part.offset}});
        tables.hull_count += part.triangle_count;
        if (tables.hull_count > max_hulls) {
            fail(LMB_ERROR_UNSUPPORTED,
                 "more than {} triangles have hull outlines; use the mode depthEdges, or toon.outline.scale=0",
                 max_hulls);
        }
    }
    return found;
}

}  // namespace

ToonTables::ToonTables(const scene::Scene& scene, std::span<const std::optional<lmb_toon_desc>> looks,
                       float outline_scale) {
    if (std::ranges::none_of(looks, [](const auto& look) { return look.has_value(); })) return;
    materials.resize(looks.size());
    lambertians = scene.materials();
    for (size_t i = 0; i < looks.size(); ++i) {
        if (!looks[i]) continue;
        materials[i] = toon_material(*looks[i], lambertians[i], scene, outline_scale);
        lambertians[i].metallic = lambertians[i].specular = 0.0f;
        lambertians[i].unlit = false;
        lambertians[i].transmission = 0.0f;
    }

    // By the host's number for the character, or else by the instance that is one by itself.
    struct Members {
        std::vector<uint> instances;
        bool toon = false;
    };
    std::map<std::pair<uint, uint>, Members> characters;
    instances.assign(scene.instances().size(), {NONE, NONE});
    for (uint i = 0; i < instances.size(); ++i) {
        const scene::Placement& instance = scene.instances()[i];
        if (instance.removed) continue;
        const auto [toon, figure] = add_parts(*this, i, scene.meshes()[instance.mesh], looks);
        if (instance.character == 0 && !figure) {
            has_scenery |= toon;
            continue;
        }
        Members& members = characters[{instance.character, instance.character == 0 ? i : 0}];
        members.instances.push_back(i);
        members.toon |= toon;
    }
    for (const auto& [key, members] : characters) {
        if (!members.toon) continue;
        for (const uint member : members.instances) instances[member].character = character_count();
        add_anchors(scene, members.instances, anchors);
    }
}

std::vector<ToonMaterial> ToonTables::materials_at(double time_s) const {
    std::vector<ToonMaterial> now = materials;
    for (ToonMaterial& material : now) material.scroll = glm::dvec3(material.scroll) * time_s;
    return now;
}

std::vector<mat3> ToonTables::head_turns(const scene::Scene& scene) const {
    std::vector<mat3> turns;
    turns.reserve(heads.size());
    for (const Head& head : heads) {
        const scene::Placement& instance = scene.instances()[head.instance];
        const std::vector<mat4x3>& joints = instance.deformation.joints;
        const mat3 placed(glm::dmat3(instance.world_from_mesh));
        turns.push_back(head.joint < joints.size() ? placed * mat3(joints[head.joint]) : placed);
    }
    return turns;
}

}  // namespace lambent::render
