// The default scene's hierarchy, and what hangs on it.
#include <fmt/format.h>

#include <glm/ext/quaternion_geometric.hpp>
#include <glm/geometric.hpp>

#include "io/gltf/checked.hpp"
#include "io/gltf/import.hpp"

namespace lambent::io::gltf {
namespace {

// The nearest floats below pi and pi / 2.
constexpr float half_turn = 3.1415925f;
constexpr float quarter_turn = half_turn / 2;

// Each node's parent, once the nodes are known to form trees.
std::vector<int> find_parents(const std::vector<tinygltf::Node>& nodes) {
    const int count = static_cast<int>(nodes.size());
    const auto name = [&](int node) { return label("node", node, nodes[node].name); };
    std::vector<int> parents(count, absent);
    for (int node = 0; node < count; ++node) {
        for (const int child : nodes[node].children) {
            naming(name(node), [&] { at(nodes, child, "child node"); });
            if (parents[child] != absent) {
                refuse("{} is a child of both node {} and node {}: the nodes form a cycle or share a branch",
                       name(child), parents[child], node);
            }
            parents[child] = node;
        }
    }
    // Climb from each node until a root or an earlier climb is met. Meeting this climb again is a cycle.
    std::vector<int> climbed_from(count, absent);
    for (int start = 0; start < count; ++start) {
        int node = start;
        for (; node != absent && climbed_from[node] == absent; node = parents[node]) climbed_from[node] = start;
        if (node != absent && climbed_from[node] == start)
            refuse("{} is its own ancestor: the nodes form a cycle", name(node));
    }
    return parents;
}

// By name or, failing that, by number.
int find_scene(const std::vector<tinygltf::Scene>& scenes, const std::string& wanted) {
    std::vector<std::string> names;
    for (size_t i = 0; i < scenes.size(); ++i) {
        if (scenes[i].name == wanted) return static_cast<int>(i);
        names.push_back(label("scene", i, scenes[i].name));
    }
    for (size_t i = 0; i < scenes.size(); ++i) {
        if (std::to_string(i) == wanted) return static_cast<int>(i);
    }
    if (scenes.empty()) refuse("it has no scenes to choose among");
    refuse("it has no scene '{}', only: {}", wanted, fmt::join(names, ", "));
}

// Those of the default scene, or else of the first; with no scene, every node that has no parent.
std::vector<int> find_roots(const tinygltf::Model& file, const std::vector<int>& parents) {
    if (file.scenes.empty() && file.defaultScene == absent) {
        std::vector<int> roots;
        for (size_t node = 0; node < parents.size(); ++node) {
            if (parents[node] == absent) roots.push_back(static_cast<int>(node));
        }
        return roots;
    }
    return with(file.scenes, file.defaultScene == absent ? 0 : file.defaultScene, "scene",
                [&](const tinygltf::Scene& scene) {
                    for (const int root : scene.nodes) {
                        const int parent = at(parents, root, "node");
                        if (parent != absent) refuse("its root, node {}, is also a child of node {}", root, parent);
                    }
                    return scene.nodes;
                });
}

Node read_placement(const tinygltf::Node& source) {
    Node node{.name = source.name};
    if (!source.matrix.empty()) {
        if (source.matrix.size() != 16) refuse("matrix must be 16 numbers");
        glm::dmat4& matrix = node.matrix.emplace();
        for (int i = 0; i < 16; ++i) matrix[i / 4][i % 4] = source.matrix[i];
    }
    const glm::dvec4 xyzw = to_vector(source.rotation, "rotation", glm::dvec4(0.0, 0.0, 0.0, 1.0));
    if (!(in_range(glm::length(xyzw), "its rotation's length") > 0.0f))
        refuse("rotation is zero, but must be a unit quaternion");
    node.transform = {to_vector(source.translation, "translation", glm::dvec3(0.0)),
                      glm::normalize(glm::dquat(xyzw.w, xyzw.x, xyzw.y, xyzw.z)),
                      to_vector(source.scale, "scale", glm::dvec3(1.0))};
    return node;
}

// Allows for a limit that was rounded up when it was written.
float angle_up_to(double radians, std::string_view name, float limit) {
    constexpr float rounding = 1e-4f;
    return in_range(radians < limit + rounding ? std::min<double>(radians, limit) : radians, name, 0.0f, limit);
}

Glow intensity_of(const tinygltf::Light& source) {
    return {to_vector(source.color, "color", glm::dvec3(1.0)), source.intensity};
}

// glTF's lights have no size. Ours take `radius` (metres) or `angle` (a sun's diameter in radians) from their extras.
lmb_light_desc read_light(const tinygltf::Light& source) {
    lmb_light_desc desc{.struct_size = sizeof(lmb_light_desc)};
    const auto [color, strength] = intensity_of(source);
    for (int i = 0; i < 3; ++i) desc.intensity[i] = in_range(color[i] * strength, "its color times its intensity");
    if (source.type == "directional") {
        desc.type = LMB_LIGHT_SUN;
        desc.sun_angle = angle_up_to(number(source.extras, "angle", 0.0), "angle", half_turn);
        return desc;
    }
    if (source.type != "point" && source.type != "spot") {
        refuse("type is \"{}\", but must be point, spot or directional", source.type);
    }
    desc.type = source.type == "spot" ? LMB_LIGHT_SPOT : LMB_LIGHT_POINT;
    desc.range = in_range(source.range, "range");
    desc.radius = in_range(number(source.extras, "radius", 0.0), "radius");
    if (desc.type == LMB_LIGHT_SPOT) {
        desc.outer_cone = angle_up_to(source.spot.outerConeAngle, "outerConeAngle", quarter_turn);
        desc.inner_cone = angle_up_to(source.spot.innerConeAngle, "innerConeAngle", desc.outer_cone);
    }
    return desc;
}

lmb_camera read_lens(const tinygltf::Camera& source) {
    lmb_camera lens{};
    const bool perspective = source.type == "perspective";  // tinygltf refuses all but the two types
    if (perspective) {
        lens.fov_y = in_range(source.perspective.yfov, "yfov", 0.0f, half_turn);
    } else {
        lens.half_height = in_range(std::abs(source.orthographic.ymag), "ymag");
    }
    if (lens.fov_y == 0.0f && lens.half_height == 0.0f) refuse("{} must not be 0", perspective ? "yfov" : "ymag");
    lens.near_clip = in_range(perspective ? source.perspective.znear : source.orthographic.znear, "znear");
    lens.far_clip = in_range(perspective ? source.perspective.zfar : source.orthographic.zfar, "zfar");
    if (lens.far_clip != 0.0f && lens.far_clip <= lens.near_clip) refuse("zfar must be greater than znear");
    return lens;
}

void read_attachments(Import& job, const tinygltf::Node& source, uint32_t node) {
    if (source.mesh != absent) {
        at(job.file.meshes, source.mesh, "mesh");
        job.model.instances.push_back({node, job.meshes.add(source.mesh)});
    }
    if (source.camera != absent) {
        const lmb_camera lens = with(job.file.cameras, source.camera, "camera", read_lens);
        job.model.cameras.push_back({node, job.file.cameras[source.camera].name, lens});
    }
    const int light = integer(member(source.extensions, "KHR_lights_punctual"), "light", absent);
    if (light == absent) return;
    const lmb_light_desc desc = with(job.file.lights, light, "light", read_light);
    job.lights.emplace(light, job.model.lights.size());
    job.model.lights.push_back({node, desc, intensity_of(job.file.lights[light])});
}

}  // namespace

void read_nodes(Import& job, const std::optional<std::string>& scene) {
    if (scene) job.file.defaultScene = find_scene(job.file.scenes, *scene);
    const std::vector<int> parents = find_parents(job.file.nodes);
    const std::vector<int> roots = find_roots(job.file, parents);
    std::vector<uint32_t> depths(parents.size());
    // Depth first, in the file's order.
    std::vector<int> pending(roots.rbegin(), roots.rend());
    while (!pending.empty()) {
        const int index = pending.back();
        pending.pop_back();
        with(job.file.nodes, index, "node", [&](const tinygltf::Node& source) {
            if (job.nodes.find(index)) refuse("the scene lists it twice");
            depths[index] = parents[index] == absent ? 1 : depths[parents[index]] + 1;
            if (depths[index] > max_node_depth)
                refuse("it is nested deeper than the limit of {} nodes", max_node_depth);
            job.model.nodes.push_back(read_placement(source));
            job.model.nodes.back().parent = job.nodes.find(parents[index]);
            read_attachments(job, source, job.nodes.add(index));
            pending.insert(pending.end(), source.children.rbegin(), source.children.rend());
        });
    }
}

}  // namespace lambent::io::gltf
