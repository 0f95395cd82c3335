#include "scene/geometry.hpp"

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>

#include "core/error.hpp"
#include "scene/presplit.hpp"

namespace lambent::scene {
namespace {

// How many triangles merging may add by copying meshes that have several instances: 64 MiB with their nodes.
constexpr size_t max_copied_triangles = 1'000'000;

uint flags_of(const Material& material) {
    return (material.alpha_mode != ALPHA_OPAQUE ? TRIANGLE_CUTOUT : 0u) |
           (material.double_sided ? 0u : TRIANGLE_SINGLE_SIDED);
}

void append_triangles(const Scene& scene, const Mesh& mesh, const glm::dmat4& transform, uint instance,
                      std::vector<BvhTriangle>& soup) {
    const uint mirrored = glm::determinant(glm::dmat3(transform)) < 0.0 ? TRIANGLE_MIRRORED : 0u;
    for (uint id = mesh.first_triangle; id < mesh.first_triangle + mesh.triangle_count; ++id) {
        const Triangle& triangle = scene.triangles()[id];
        const auto [a, b, c] = scene.corners(triangle, transform);
        const uint flags = flags_of(scene.materials()[triangle.material]) | mirrored;
        if (a != b && b != c && c != a) soup.push_back({a, id, b, instance, c, flags});
    }
}

Tree build_triangle_tree(const std::vector<BvhTriangle>& soup, std::vector<BvhNode>& nodes,
                         std::vector<BvhTriangle>& leaves) {
    const auto make_leaf = [&](std::span<const BvhItem> members) {
        const size_t first = leaves.size();
        for (auto member = members.begin(); member != members.end(); ++member) {
            // Two pieces of one triangle may meet again in a leaf.
            if (std::ranges::find(members, member->id, &BvhItem::id) == member) leaves.push_back(soup[member->id]);
        }
        return static_cast<uint>(BVH_TRIANGLES | first << 2 | (leaves.size() - first - 1));
    };
    return build_tree(split_triangles(soup), BVH_MAX_LEAF, make_leaf, nodes);
}

// A mesh modelled far from its own origin is moved to it, so that rays keep their precision in its space.
// Only along axes where the subtraction is exact (Sterbenz), so that it still meets its neighbours.
glm::dvec3 exact_center(const Box& bounds) {
    const vec3 center = bounds.center();
    return glm::mix(vec3(0.0f), center, glm::greaterThan(glm::abs(center), 2.0f * bounds.size()));
}

}  // namespace

void Geometry::choose_merged(const Scene& scene) {
    std::vector<size_t> uses(scene.meshes().size());
    for (const Placement& instance : scene.instances()) uses[instance.mesh] += !instance.moved;
    size_t copied = 0;
    std::vector<bool> merge_mesh(uses.size());
    for (size_t mesh = 0; mesh < uses.size(); ++mesh) {
        const size_t copies = (std::max<size_t>(uses[mesh], 1) - 1) * scene.meshes()[mesh].triangle_count;
        merge_mesh[mesh] = copied + copies <= max_copied_triangles;
        if (merge_mesh[mesh]) copied += copies;
    }
    merged_.clear();
    for (const Placement& instance : scene.instances()) merged_.push_back(!instance.moved && merge_mesh[instance.mesh]);
}

void Geometry::build(gpu::Graph& graph, const Scene& scene, const glm::dvec3& origin) {
    choose_merged(scene);
    const auto separate = static_cast<size_t>(std::ranges::count(merged_, false));
    has_instances_ = separate > 0;
    std::vector<BvhNode> nodes(separate);
    std::vector<BvhTriangle> leaves(1, BvhTriangle{});
    std::vector<BvhTriangle> world_soup;
    meshes_.assign(scene.meshes().size(), {});
    for (uint i = 0; i < merged_.size(); ++i) {
        const Placement& instance = scene.instances()[i];
        const Mesh& mesh = scene.meshes()[instance.mesh];
        if (merged_[i]) {
            if (instance.hidden()) continue;
            append_triangles(scene, mesh, relative_to(origin, instance.world_from_mesh), i, world_soup);
        } else if (MeshTree& own = meshes_[instance.mesh]; own.tree.root == BVH_EMPTY && mesh.triangle_count > 0) {
            std::vector<BvhTriangle> soup;
            own.center = exact_center(mesh.bounds);
            append_triangles(scene, mesh, relative_to(own.center, glm::dmat4(1.0)), NONE, soup);
            own.tree = build_triangle_tree(soup, nodes, leaves);
        }
    }
    world_ = build_triangle_tree(world_soup, nodes, leaves);
    has_cutouts_ = std::ranges::any_of(leaves, [](const BvhTriangle& leaf) { return leaf.flags & TRIANGLE_CUTOUT; });
    graph.assign(nodes_, nodes);
    graph.assign(leaf_triangles_, leaves);
    follow(graph, scene, origin);
}

bool Geometry::follow(gpu::Graph& graph, const Scene& scene, const glm::dvec3& origin) {
    std::vector<Instance> instances;
    std::vector<BvhItem> items;
    if (world_.root != BVH_EMPTY) items.push_back({world_.bounds, world_.root});
    in_motion_ = false;
    uint stack_below = world_.stack_need;
    for (uint i = 0; i < merged_.size(); ++i) {
        const Placement& instance = scene.instances()[i];
        if (merged_[i] && instance.moved) return false;
        const MeshTree& own = meshes_[instance.mesh];
        const glm::dmat4 world_from_mesh = glm::translate(relative_to(origin, instance.world_from_mesh), own.center);
        mat4x3 motion(0.0f);
        if (i < previous_.size() && previous_[i] != instance.world_from_mesh && !instance.hidden()) {
            motion = mat4x3((previous_[i] - instance.world_from_mesh) *
                            glm::inverse(relative_to(origin, instance.world_from_mesh)));
            in_motion_ = true;
        }
        instances.push_back({mat4x3(world_from_mesh), mat4x3(glm::inverse(world_from_mesh)), motion, own.tree.root,
                             scene.meshes()[instance.mesh].first_triangle, instance.first_emitter});
        if (merged_[i] || instance.hidden() || own.tree.root == BVH_EMPTY) continue;
        items.push_back({own.tree.bounds.transformed(world_from_mesh), BVH_INSTANCE | i});
        require_in_reach(items.back().box);
        stack_below = std::max(stack_below, own.tree.stack_need + 1);
    }
    std::vector<BvhNode> nodes;
    top_ = build_tree(
        std::move(items), 1, [](std::span<const BvhItem> members) { return members[0].id; }, nodes);
    if (top_.stack_need + stack_below >= BVH_STACK_SIZE) {
        fail(LMB_ERROR_UNSUPPORTED, "the scene's geometry nests too deeply to trace");
    }
    graph.assign(nodes_, nodes);
    graph.assign(instances_, instances);
    previous_.clear();
    for (const Placement& instance : scene.instances()) previous_.push_back(instance.world_from_mesh);
    return true;
}

void Geometry::add_to(gpu::Bundle& bundle) const {
    bundle.add({{"bvh_nodes", nodes_}, {"bvh_triangles", leaf_triangles_}, {"instances", instances_}});
    bundle.constants.emplace_back("HAS_INSTANCES", has_instances_);
    bundle.constants.emplace_back("HAS_CUTOUTS", has_cutouts_);
}

}  // namespace lambent::scene
