#include "scene/lights.hpp"

#include <glm/gtc/type_ptr.hpp>

#include "scene/light_tree.hpp"
#include "scene/moving/params.h"
#include "scene/texels.hpp"

namespace lambent::scene {
namespace {

// When emitters move, a tree of up to this many nodes is built again, which suits it best. A larger one is refitted.
constexpr uint max_rebuilt_nodes = 2048;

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
float mean_emission(const Scene& scene, const MeshData& mesh, const Triangle& triangle) {
    const Material& material = scene.materials()[triangle.material];
    const TextureUse& use = material.emission_texture;
    if (use.index == NONE || !scene.textures()[use.index].rgba) return luminance(material.emission);
    constexpr int side = 4;
    constexpr float unseen_share = 1e-3f;
    const Texture& texture = scene.textures()[use.index];
    const auto uv_at = [&](int corner) { return mesh.vertices[triangle.vertices[corner]].uv[use.uv_set]; };
    vec3 sum(0.0f);
    for (int i = 0; i < side * side; ++i) {
        vec2 u = (vec2(ivec2(i % side, i / side)) + 1.0f / 3.0f) / static_cast<float>(side);
        if (u.x + u.y > 1.0f) u = 1.0f - u;
        const vec2 uv = use.transform * vec3(uv_at(0) * (1.0f - u.x - u.y) + uv_at(1) * u.x + uv_at(2) * u.y, 1.0f);
        sum += texel_color(texture, glm::floor(glm::clamp(uv * vec2(texture.size), -1e9f, 1e9f)));
    }
    return luminance(material.emission * (sum / static_cast<float>(side * side) + unseen_share));
}

// The tree's lights, as they are gathered.
struct Gathered {
    std::vector<LightItem> items;
    std::vector<Emitter> emitters;
    std::vector<LightRefit> refits;  // by emitter
};

// A deformed instance is taken at rest, which is enough to shape the tree.
void add_emitters(const Scene& scene, uint index, const glm::dvec3& origin, Gathered& lights) {
    // An emitter that moves gets a leaf even if it has no area now.
    constexpr double least_area_m2 = 1e-12;
    const Placement& instance = scene.instances()[index];
    const Mesh& mesh = scene.meshes()[instance.mesh];
    if (instance.removed || mesh.emitters.empty() || !mesh.data) return;
    const glm::dmat4 transform = instance.hidden() ? glm::dmat4(0.0) : relative_to(origin, instance.world_from_mesh);
    const bool mirrored = glm::determinant(glm::dmat3(transform)) < 0.0;
    for (uint i = 0; i < mesh.emitters.size(); ++i) {
        const uint emitter = instance.first_emitter + i;
        const Triangle& triangle = mesh.data->triangles[mesh.emitters[i]];
        const std::array corners = mesh.data->corners(triangle, transform);
        const glm::dvec3 cross = glm::cross(glm::dvec3(corners[1] - corners[0]), glm::dvec3(corners[2] - corners[0]));
        const double area_m2 = 0.5 * glm::length(cross);
        const bool both_sides = scene.materials()[triangle.material].double_sided;
        const float density = (both_sides ? 2.0f : 1.0f) * mean_emission(scene, *mesh.data, triangle);
        const auto power = static_cast<float>(std::max(area_m2, instance.moving ? least_area_m2 : 0.0)) * density;
        if (power > 0.0f) {
            const vec3 facing =
                both_sides || area_m2 == 0.0 ? vec3(0.0f) : vec3(glm::normalize(mirrored ? -cross : cross));
            lights.items.push_back({corners, 0.0f, power, facing, LIGHT_EMITTER | emitter});
        }
        lights.emitters[emitter] = {corners[0], corners[1], corners[2], mesh.first_triangle + mesh.emitters[i],
                                    mirrored,   NONE};
        lights.refits[emitter] = {instance.moving ? index : NONE, density};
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
    const uint emitter_count = scene.sizes().emitters;
    Gathered lights{.emitters = std::vector(emitter_count, Emitter{.node = NONE}),
                    .refits = std::vector(emitter_count, LightRefit{NONE})};
    std::vector<Lamp> lamps;
    for (const lmb_light_desc& light : scene.lights()) {
        if (light.type == LMB_LIGHT_SUN) continue;
        const auto id = static_cast<uint>(LIGHT_LAMP | lamps.size());
        const Lamp& lamp = lamps.emplace_back(make_lamp(light, origin));
        const float power = luminance(lamp.intensity) * (light.type == LMB_LIGHT_SPOT ? 1.0f : 4.0f);
        if (power == 0.0f) continue;
        lights.items.push_back({{lamp.position, lamp.position, lamp.position}, lamp.radius, power, lamp.direction, id});
    }
    has_deformed_ = false;
    for (uint i = 0; i < scene.instances().size(); ++i) {
        const size_t earlier = lights.items.size();
        add_emitters(scene, i, origin, lights);
        has_deformed_ |= lights.items.size() > earlier && scene.instances()[i].deformed();
    }
    // Dark lights count, so that throwing a switch compiles no kernel. If all are dark, one of them is the tree.
    if (for_anything_ && lamps.empty()) lamps.emplace_back();
    has_lamps_ = !lamps.empty();
    has_emitters_ = for_anything_ || emitter_count > 0;
    if (lights.items.empty() && (has_lamps_ || has_emitters_)) {
        lights.items.push_back({.power = 1.0f, .id = has_lamps_ ? LIGHT_LAMP : LIGHT_EMITTER});
    }

    double total_power = 0.0;
    for (const LightItem& item : lights.items) total_power += item.power;
    const std::vector<LightNode> nodes = build_light_tree(std::move(lights.items), total_power);
    std::vector<LightRefit> refits(nodes.size(), {NONE});
    for (uint i = 0; i < nodes.size(); ++i) {
        if (nodes[i].child < LIGHT_EMITTER) continue;
        const uint emitter = nodes[i].child & LIGHT_INDEX_MASK;
        lights.emitters[emitter].node = i;
        refits[i] = {lights.refits[emitter].instance,
                     static_cast<float>(lights.refits[emitter].power_density / total_power)};
    }
    node_count_ = static_cast<uint>(nodes.size());
    graph.assign(lamps_, lamps);
    graph.assign(emitters_, lights.emitters);
    graph.assign(nodes_, nodes);
    graph.assign(refits_, refits);
}

void Lights::update_tree(gpu::Graph& graph, const Scene& scene, const glm::dvec3& origin, bool rebuild,
                         const gpu::Bundle& geometry) {
    if (rebuild || node_count_ <= max_rebuilt_nodes) {
        build_tree(graph, scene, origin);
        if (!has_deformed_) return;
    }
    graph.compute("moving/refit_lights")
        .use(graph.fences())
        .use(geometry)
        .write("emitters", emitters_)
        .write("light_nodes", nodes_)
        .write("refits", refits_)
        .params(node_count_)
        .dispatch(node_count_);
}

void Lights::add_to(gpu::Bundle& bundle) const {
    bundle.add({{"suns", suns_}, {"lamps", lamps_}, {"emitters", emitters_}, {"light_nodes", nodes_}});
    bundle.constants.emplace_back("HAS_LAMPS", has_lamps_);
    bundle.constants.emplace_back("HAS_EMITTERS", has_emitters_);
}

}  // namespace lambent::scene
