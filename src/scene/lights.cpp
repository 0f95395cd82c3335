#include "scene/lights.hpp"

#include <glm/gtc/type_ptr.hpp>

#include "scene/light_tree.hpp"
#include "scene/texture_atlas.hpp"

namespace lambent::scene {
namespace {

vec3 direction_of(const lmb_light_desc& light) {
    return glm::normalize(glm::dvec3(glm::make_vec3(light.direction)));
}

// KHR_lights_punctual's cone.
Lamp make_lamp(const lmb_light_desc& light, const glm::dvec3& origin) {
    Lamp lamp{.position = glm::make_vec3(light.position) - origin,
              .radius = light.radius,
              .intensity = glm::make_vec3(light.intensity),
              .inverse_range = light.range > 0.0f ? 1.0f / light.range : 0.0f,
              .cone_offset = 1.0f};
    if (light.type == LMB_LIGHT_SPOT) {
        lamp.direction = direction_of(light);
        lamp.cone_scale = 1.0f / std::max(0.001f, std::cos(light.inner_cone) - std::cos(light.outer_cone));
        lamp.cone_offset = -std::cos(light.outer_cone) * lamp.cone_scale;
    }
    return lamp;
}

// An estimate from a few texels. It only steers sampling, but must not be 0 where the triangle might emit.
float mean_emission(const Scene& scene, const Triangle& triangle) {
    const Material& material = scene.materials()[triangle.material];
    const TextureUse& use = material.emission_texture;
    if (use.index == NONE) return luminance(material.emission);
    constexpr int side = 4;
    constexpr float unseen_share = 1e-3f;
    const Texture& texture = scene.textures()[use.index];
    const auto uv_at = [&](int corner) { return scene.vertices()[triangle.vertices[corner]].uv[use.uv_set]; };
    vec3 sum(0.0f);
    for (int i = 0; i < side * side; ++i) {
        vec2 u = (vec2(ivec2(i % side, i / side)) + 1.0f / 3.0f) / static_cast<float>(side);
        if (u.x + u.y > 1.0f) u = 1.0f - u;
        const vec2 uv = use.transform * vec3(uv_at(0) * (1.0f - u.x - u.y) + uv_at(1) * u.x + uv_at(2) * u.y, 1.0f);
        sum += texel_color(texture, glm::floor(glm::clamp(uv * vec2(texture.size), -1e9f, 1e9f)));
    }
    return luminance(material.emission * (sum / static_cast<float>(side * side) + unseen_share));
}

void add_emitters(const Scene& scene, const Placement& instance, const glm::dvec3& origin,
                  std::vector<Emitter>& emitters, std::vector<LightItem>& items) {
    const glm::dmat4 transform = relative_to(origin, instance.world_from_mesh);
    const bool mirrored = glm::determinant(glm::dmat3(transform)) < 0.0;
    for (const uint id : scene.meshes()[instance.mesh].emitters) {
        const Triangle& triangle = scene.triangles()[id];
        const std::array corners = scene.corners(triangle, transform);
        const glm::dvec3 cross = glm::cross(glm::dvec3(corners[1] - corners[0]), glm::dvec3(corners[2] - corners[0]));
        const bool both_sides = scene.materials()[triangle.material].double_sided;
        const auto power =
            static_cast<float>(glm::length(cross) * (both_sides ? 1.0 : 0.5)) * mean_emission(scene, triangle);
        if (power > 0.0f && !instance.hidden()) {
            const vec3 facing = both_sides ? vec3(0.0f) : vec3(glm::normalize(mirrored ? -cross : cross));
            items.push_back({corners, 0.0f, power, facing, LIGHT_EMITTER | static_cast<uint>(emitters.size())});
        }
        emitters.push_back({corners[0], corners[1], corners[2], id, mirrored, NONE});
    }
}

}  // namespace

void Lights::build_suns(gpu::Graph& graph, const Scene& scene) {
    std::vector<Sun> suns;
    for (const lmb_light_desc& light : scene.lights()) {
        if (light.type != LMB_LIGHT_SUN) continue;
        const float sine = std::sin(0.25f * light.sun_angle);
        suns.push_back({-direction_of(light), 2.0f * sine * sine, glm::make_vec3(light.intensity)});
    }
    sun_count_ = static_cast<uint>(suns.size());
    graph.assign(suns_, suns);
}

void Lights::build_tree(gpu::Graph& graph, const Scene& scene, const glm::dvec3& origin) {
    std::vector<LightItem> items;
    std::vector<Lamp> lamps;
    for (const lmb_light_desc& light : scene.lights()) {
        const float intensity = luminance(glm::make_vec3(light.intensity));
        if (light.type == LMB_LIGHT_SUN || intensity == 0.0f) continue;
        const auto id = static_cast<uint>(LIGHT_LAMP | lamps.size());
        const Lamp& lamp = lamps.emplace_back(make_lamp(light, origin));
        const float power = light.type == LMB_LIGHT_SPOT ? intensity : 4.0f * intensity;
        items.push_back({{lamp.position, lamp.position, lamp.position}, lamp.radius, power, lamp.direction, id});
    }
    std::vector<Emitter> emitters;
    for (const Placement& instance : scene.instances()) add_emitters(scene, instance, origin, emitters, items);
    has_lamps_ = !lamps.empty();
    has_emitters_ = items.size() > lamps.size();

    const std::vector<LightNode> nodes = build_light_tree(std::move(items));
    for (uint i = 0; i < nodes.size(); ++i) {
        if (nodes[i].child >= LIGHT_EMITTER) emitters[nodes[i].child & LIGHT_INDEX_MASK].node = i;
    }
    graph.assign(lamps_, lamps);
    graph.assign(emitters_, emitters);
    graph.assign(nodes_, nodes);
}

void Lights::add_to(gpu::Bundle& bundle) const {
    bundle.add({{"suns", suns_}, {"lamps", lamps_}, {"emitters", emitters_}, {"light_nodes", nodes_}});
    bundle.constants.emplace_back("HAS_LAMPS", has_lamps_);
    bundle.constants.emplace_back("HAS_EMITTERS", has_emitters_);
}

}  // namespace lambent::scene
