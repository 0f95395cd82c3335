#include "scene/still_build.hpp"

#include <algorithm>

#include "scene/gpu_tree/gpu_tree.hpp"
#include "scene/presplit.hpp"

namespace lambent::scene {
namespace {

// How many triangles merging may add by copying meshes that have several instances: about 70 MiB with their nodes.
constexpr size_t max_copied_triangles = 1'000'000;

// `instance` is NONE for the mesh's own space.
void append_triangles(const Snapshot& scene, const Snapshot::Shape& mesh, const glm::dmat4& transform, uint instance,
                      std::vector<BvhTriangle>& soup) {
    const bool mirrored = glm::determinant(glm::dmat3(transform)) < 0.0;
    const uint mask = instance == NONE ? 0 : scene.instances[instance].mask;
    for (uint i = 0; i < mesh.triangle_count; ++i) {
        const Triangle& triangle = mesh.data->triangles[i];
        const auto [a, b, c] = mesh.data->corners(triangle, transform);
        const uint flags = triangle_flags(scene.materials[triangle.material], mask, mirrored);
        if (a != b && b != c && c != a) soup.push_back({a, mesh.first_triangle + i, b, instance, c, flags});
    }
}

Tree build_triangle_tree(const std::vector<BvhTriangle>& soup, Tail<BvhNode>& nodes, Tail<BvhTriangle>& leaves) {
    const auto make_leaf = [&](std::span<const BvhItem> members) {
        const uint first = leaves.end();
        for (auto member = members.begin(); member != members.end(); ++member) {
            // Two pieces of one triangle may meet again in a leaf.
            if (std::ranges::find(members, member->id, &BvhItem::id) == member)
                leaves.items.push_back(soup[member->id]);
        }
        return BVH_TRIANGLES | first << 2 | (leaves.end() - first - 1);
    };
    return build_tree(split_triangles(soup), BVH_MAX_LEAF, make_leaf, nodes);
}

const Tree& mesh_tree(const Snapshot& scene, uint mesh, StillBuild& build) {
    MeshTree& made = build.layout.meshes[mesh];
    if (made.handle != 0) return made.tree;
    std::vector<BvhTriangle> soup;
    append_triangles(scene, scene.meshes[mesh], glm::dmat4(1.0), NONE, soup);
    const uint first = build.leaves.end();
    made = {scene.meshes[mesh].handle, build_triangle_tree(soup, build.nodes, build.leaves)};
    made.leaves = {first, build.leaves.end() - first};
    build.layout.weight += made.leaves.count;
    return made.tree;
}

// For each mesh, the triangles of its instances of one kind.
std::vector<size_t> triangles_of(const Snapshot& scene, Placed::Kind kind) {
    std::vector<size_t> triangles(scene.meshes.size());
    for (const Placed& instance : scene.instances) {
        if (instance.kind == kind) triangles[instance.mesh] += scene.meshes[instance.mesh].triangle_count;
    }
    return triangles;
}

}  // namespace

std::vector<bool> within_budget(std::span<const size_t> triangles, size_t budget) {
    std::vector<bool> fits(triangles.size());
    for (size_t mesh = 0; mesh < triangles.size(); ++mesh) {
        fits[mesh] = triangles[mesh] <= budget;
        if (fits[mesh]) budget -= triangles[mesh];
    }
    return fits;
}

Placed::Placed(const Scene& scene, uint instance) : handle(scene.instances().handle_at(instance)) {
    const Placement& placement = scene.instances()[instance];
    const Mesh& shape = scene.meshes()[placement.mesh];
    world_from_mesh = placement.world_from_mesh;
    mesh = placement.mesh;
    first_triangle = shape.first_triangle;
    first_vertex = shape.first_vertex;
    first_emitter = placement.first_emitter;
    mask = placement.mask;
    kind = placement.moving ? Kind::rigid_mover : Kind::still;
    if (placement.deformed()) kind = Kind::other;
    if (placement.removed) kind = Kind::vacant;
}

Instance Placed::record(const glm::dvec3& origin, uint root, bool merged) const {
    const glm::dmat4 transform = relative_to(origin, world_from_mesh);
    return {.world_from_mesh = mat4x3(transform),
            .mesh_from_world = mat4x3(glm::inverse(transform)),
            .motion = mat4x3(0.0f),
            .root = root,
            .merged = merged,
            .first_triangle = first_triangle,
            .first_vertex = first_vertex,
            .first_deformed = NONE,
            .first_emitter = first_emitter,
            .mask = mask,
            .handle = handle};
}

Snapshot::Snapshot(const Scene& scene, const glm::dvec3& about)
    : origin(about),
      stamp(scene.instances().stamp()),
      flags_revision(scene.revisions().triangle_flags),
      materials(scene.materials()) {
    instances.reserve(scene.instances().size());
    for (uint i = 0; i < scene.instances().size(); ++i) instances.emplace_back(scene, i);
    for (uint i = 0; i < scene.meshes().size(); ++i) {
        const Mesh& mesh = scene.meshes()[i];
        meshes.push_back(
            {scene.meshes().handle_at(i), mesh.first_triangle, mesh.triangle_count, mesh.bounds, mesh.data});
    }
}

StillBuild build_still(const Snapshot& scene) {
    using Home = Resident::Home;
    StillBuild build{{scene.origin, scene.stamp, scene.flags_revision}, {0, {BvhNode{}}}, {0, {BvhTriangle{}}}};
    StillLayout& layout = build.layout;
    layout.meshes.resize(scene.meshes.size());

    std::vector<size_t> copied = triangles_of(scene, Placed::Kind::still);
    for (size_t mesh = 0; mesh < copied.size(); ++mesh)
        copied[mesh] -= std::min<size_t>(copied[mesh], scene.meshes[mesh].triangle_count);
    const std::vector<bool> merge = within_budget(copied, max_copied_triangles);
    const std::vector<bool> flatten =
        within_budget(triangles_of(scene, Placed::Kind::rigid_mover), max_flattened_triangles);

    std::vector<BvhTriangle> soup;
    std::vector<BvhItem> items;
    for (uint i = 0; i < scene.instances.size(); ++i) {
        const Placed& instance = scene.instances[i];
        const Snapshot::Shape& mesh = scene.meshes[instance.mesh];
        const glm::dmat4 transform = relative_to(scene.origin, instance.world_from_mesh);
        const bool shown = glm::determinant(glm::dmat3(transform)) != 0.0;
        Resident resident{instance.handle, 0, instance.mask, instance.handle ? Home::movers : Home::none};
        uint root = BVH_EMPTY;
        if (instance.kind == Placed::Kind::still && mesh.data && (merge[instance.mesh] || !shown)) {
            resident.home = Home::merged;
            resident.weight = mesh.triangle_count;
            if (shown) append_triangles(scene, mesh, transform, i, soup);
        } else if (instance.kind == Placed::Kind::still && mesh.data) {
            resident.home = Home::still_top_level;
            resident.weight = 1;
            const Tree& tree = mesh_tree(scene, instance.mesh, build);
            root = tree.root;
            if (root != BVH_EMPTY)
                require_in_reach(items.emplace_back(BvhItem{tree.bounds.transformed(transform), BVH_INSTANCE | i}).box);
        } else if (instance.kind == Placed::Kind::rigid_mover && mesh.data && !flatten[instance.mesh]) {
            mesh_tree(scene, instance.mesh, build);
        }
        layout.weight += resident.weight;
        layout.residents.push_back(resident);
        build.records.push_back(instance.record(scene.origin, root, resident.home == Home::merged));
    }
    layout.enters = !items.empty();

    const uint first_merged = build.leaves.end();
    const Tree merged = build_triangle_tree(soup, build.nodes, build.leaves);
    layout.merged = {first_merged, build.leaves.end() - first_merged};
    if (merged.root != BVH_EMPTY) items.push_back({merged.bounds, merged.root});
    layout.top = build_tree(
        std::move(items), 1, [](std::span<const BvhItem> members) { return members[0].id; }, build.nodes);

    // A slot of the top level may later be given to an instance of any mesh.
    uint stack_below = merged.stack_need;
    for (const MeshTree& mesh : layout.meshes) stack_below = std::max(stack_below, mesh.tree.stack_need + 1);
    require_stack(GpuTree::join_stack_need + layout.top.stack_need + stack_below, BVH_STACK_SIZE - 1);
    return build;
}

}  // namespace lambent::scene
