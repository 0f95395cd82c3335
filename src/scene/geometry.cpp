#include "scene/geometry.hpp"

#include <algorithm>

#include "scene/presplit.hpp"

namespace lambent::scene {
namespace {

// How many triangles merging may add by copying meshes that have several instances: 64 MiB with their nodes.
constexpr size_t max_copied_triangles = 1'000'000;
// How many triangles of rigid movers are flattened. If all are, no ray pays for the code that enters instances.
constexpr size_t max_flattened_triangles = 131'072;

void append_triangles(const Scene& scene, const Mesh& mesh, const glm::dmat4& transform, uint instance,
                      std::vector<BvhTriangle>& soup) {
    const bool mirrored = glm::determinant(glm::dmat3(transform)) < 0.0;
    for (uint id = mesh.first_triangle; id < mesh.first_triangle + mesh.triangle_count; ++id) {
        const Triangle& triangle = scene.triangles()[id];
        const Material& material = scene.materials()[triangle.material];
        const auto [a, b, c] = scene.corners(triangle, transform);
        const uint flags = triangle_flags(material, instance == NONE ? 0 : scene.instances()[instance].mask, mirrored);
        if (a != b && b != c && c != a) soup.push_back({a, id, b, instance, c, flags});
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

// For each mesh, whether its `copies` fit in a budget of triangles. Earlier meshes are served first.
std::vector<bool> within_budget(const Scene& scene, const std::vector<size_t>& copies, size_t budget) {
    std::vector<bool> fits(copies.size());
    for (size_t mesh = 0; mesh < copies.size(); ++mesh) {
        const size_t triangles = copies[mesh] * scene.meshes()[mesh].triangle_count;
        fits[mesh] = triangles <= budget;
        if (fits[mesh]) budget -= triangles;
    }
    return fits;
}

}  // namespace

// Whether the still instances that came since the last build outweigh those in it. Builds then cost, in all, a constant
// for each triangle added.
bool Geometry::outgrown(const Scene& scene) const {
    size_t built = 0;
    size_t later = 0;
    for (size_t i = 0; i < scene.instances().size(); ++i) {
        const Placement& instance = scene.instances()[i];
        const bool is_built = i < homes_.size() && homes_[i] != Home::movers;
        if (instance.still()) (is_built ? built : later) += scene.meshes()[instance.mesh].triangle_count;
    }
    return later > built;
}

const Tree& Geometry::mesh_tree(const Scene& scene, uint mesh, Additions& additions) {
    std::optional<Tree>& tree = meshes_[mesh];
    if (tree) return *tree;
    std::vector<BvhTriangle> soup;
    append_triangles(scene, scene.meshes()[mesh], glm::dmat4(1.0), NONE, soup);
    return tree.emplace(build_triangle_tree(soup, additions.nodes, additions.leaves));
}

void Geometry::build_still(const Scene& scene, const glm::dvec3& origin, Additions& additions) {
    additions = {.nodes = {0, {BvhNode{}}}, .leaves = {0, {BvhTriangle{}}}};
    meshes_.assign(scene.meshes().size(), std::nullopt);
    homes_.assign(scene.instances().size(), Home::movers);

    std::vector<size_t> copies(meshes_.size());
    for (const Placement& instance : scene.instances()) copies[instance.mesh] += instance.still();
    for (size_t& count : copies) count -= count > 0;
    const std::vector<bool> merge = within_budget(scene, copies, max_copied_triangles);

    std::vector<BvhTriangle> soup;
    std::vector<BvhItem> items;
    uint stack_below = 0;
    for (uint i = 0; i < homes_.size(); ++i) {
        const Placement& instance = scene.instances()[i];
        if (!instance.still()) continue;
        homes_[i] = merge[instance.mesh] ? Home::merged : Home::still_top_level;
        if (instance.hidden()) continue;
        const glm::dmat4 transform = relative_to(origin, instance.world_from_mesh);
        if (homes_[i] == Home::merged) {
            append_triangles(scene, scene.meshes()[instance.mesh], transform, i, soup);
        } else if (const Tree& tree = mesh_tree(scene, instance.mesh, additions); tree.root != BVH_EMPTY) {
            items.push_back({tree.bounds.transformed(transform), BVH_INSTANCE | i});
            require_in_reach(items.back().box);
            stack_below = std::max(stack_below, tree.stack_need + 1);
        }
    }
    enters_still_ = !items.empty();
    const Tree merged = build_triangle_tree(soup, additions.nodes, additions.leaves);
    if (merged.root != BVH_EMPTY) items.push_back({merged.bounds, merged.root});
    still_ = build_tree(
        std::move(items), 1, [](std::span<const BvhItem> members) { return members[0].id; }, additions.nodes);
    require_stack(GpuTree::join_stack_need + still_.stack_need + std::max(stack_below, merged.stack_need),
                  BVH_STACK_SIZE - 1);
}

std::vector<Movers::Member> Geometry::choose_movers(const Scene& scene, Additions& additions) {
    std::vector<Movers::Member> members;
    std::vector<size_t> rigid(meshes_.size());
    for (uint i = 0; i < homes_.size(); ++i) {
        const Placement& instance = scene.instances()[i];
        if (homes_[i] != Home::movers || instance.removed || scene.meshes()[instance.mesh].triangle_count == 0)
            continue;
        members.push_back({i, nullptr});
        rigid[instance.mesh] += instance.deformation.empty();
    }
    const std::vector<bool> flatten = within_budget(scene, rigid, max_flattened_triangles);
    for (Movers::Member& member : members) {
        const Placement& instance = scene.instances()[member.instance];
        if (instance.deformation.empty() && !flatten[instance.mesh])
            member.tree = &mesh_tree(scene, instance.mesh, additions);
    }
    return members;
}

void Geometry::arrange(gpu::Graph& graph, const Scene& scene, const glm::dvec3& origin, bool afresh,
                       const gpu::Bundle& arrays) {
    Additions additions{.nodes = {node_count_}, .leaves = {leaf_count_}};
    if (afresh || outgrown(scene)) {
        nodes_ = leaves_ = nullptr;
        build_still(scene, origin, additions);
    }
    meshes_.resize(scene.meshes().size());
    homes_.resize(scene.instances().size(), Home::movers);

    // The still top level may go on naming an instance that has left it: that finds nothing, or what movers find too.
    bool left_merged = false;
    std::vector<Instance> records;
    for (uint i = 0; i < homes_.size(); ++i) {
        const Placement& instance = scene.instances()[i];
        const Mesh& mesh = scene.meshes()[instance.mesh];
        if (!instance.still()) left_merged |= std::exchange(homes_[i], Home::movers) == Home::merged;
        const glm::dmat4 transform = relative_to(origin, movers_.sent(scene, i));
        if (!instance.removed && !mesh.bounds.empty())
            require_in_reach(mesh.bounds.transformed(relative_to(origin, instance.world_from_mesh)));
        records.push_back(
            {.world_from_mesh = mat4x3(transform),
             .mesh_from_world = mat4x3(glm::inverse(transform)),
             .motion = mat4x3(0.0f),
             .root = homes_[i] == Home::still_top_level ? meshes_[instance.mesh].value_or(Tree()).root : BVH_EMPTY,
             .merged = homes_[i] == Home::merged,
             .first_triangle = mesh.first_triangle,
             .first_vertex = mesh.first_vertex,
             .first_deformed = NONE,
             .first_emitter = instance.first_emitter,
             .mask = instance.mask,
             .handle = i + 1});
    }
    std::vector<Movers::Member> members = choose_movers(scene, additions);
    node_count_ = additions.nodes.end();
    leaf_count_ = additions.leaves.end();
    movers_.arrange(graph, scene, std::move(members), node_count_, leaf_count_, records);

    graph.reserve<BvhNode>(nodes_, node_count_ + movers_.node_count());
    graph.reserve<BvhTriangle>(leaves_, leaf_count_ + movers_.leaf_count());
    graph.append<BvhNode>(nodes_, additions.nodes.first, additions.nodes.items);
    graph.append<BvhTriangle>(leaves_, additions.leaves.first, additions.leaves.items);
    graph.append<Instance>(instances_, 0, records);
    if (left_merged) revise(graph, arrays);
}

gpu::Bundle Geometry::with_outputs(gpu::Bundle arrays) const {
    arrays.add({{"leaves", leaves_, true}, {"instances", instances_, true}});
    return arrays;
}

void Geometry::revise(gpu::Graph& graph, const gpu::Bundle& arrays) const {
    graph.compute("moving/revise").use(with_outputs(arrays)).params(leaf_count_).dispatch(leaf_count_);
}

void Geometry::move(gpu::Graph& graph, const Scene& scene, const glm::dvec3& origin, const gpu::Bundle& arrays) {
    if (!movers_.empty()) movers_.move(graph, scene, origin, still_, with_outputs(arrays), nodes_);
}

void Geometry::add_to(gpu::Bundle& bundle) const {
    bundle.add({{"bvh_nodes", nodes_}, {"bvh_triangles", leaves_}, {"instances", instances_}});
    bundle.constants.emplace_back("HAS_INSTANCES", enters_still_ || movers_.entered_count() > 0);
    movers_.add_to(bundle);
}

}  // namespace lambent::scene
