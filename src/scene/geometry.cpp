#include "scene/geometry.hpp"

#include <algorithm>
#include <numeric>

namespace lambent::scene {
namespace {

using Home = Resident::Home;

// How many triangles of still instances are flattened while they wait for a build. The rest get drafts.
constexpr size_t max_waiting_triangles = 1'048'576;
// A build of no more triangles and instances than this takes about a millisecond.
constexpr size_t max_brief_build = 1024;
// The most stack that a draft takes, which leaves enough for a tree over millions of instances.
constexpr uint draft_stack_need = 48;

}  // namespace

// Rebuilding at a fixed fraction costs, in all, a constant for each triangle added. Another thread can afford more.
bool Geometry::outgrown(bool background) const {
    const size_t stale = dead_weight_ + waiting_weight_;
    return stale > still_.weight / 4 || (background && stale > max_flattened_triangles);
}

void Geometry::start_build(const Scene& scene, const glm::dvec3& origin, bool background) {
    job_.reset();
    job_ = std::make_unique<StillJob>(scene, origin, background && still_.weight + waiting_weight_ > max_brief_build);
}

bool Geometry::advance_build(gpu::Graph& graph, const Scene& scene, size_t bytes) {
    if (!job_ || !job_->advance(graph, bytes)) return false;
    still_ = std::move(job_->layout);
    nodes_ = job_->nodes;
    leaves_ = job_->leaves;
    instances_ = job_->instances;
    node_count_ = job_->node_count;
    leaf_count_ = built_leaf_count_ = job_->leaf_count;
    job_.reset();
    drafter_ = {};
    dead_weight_ = 0;
    needs_revising_ = false;
    ++versions_.fixed_leaves;

    // A mover's record must be the one that its motion is measured from.
    changed_.clear();
    for (uint i = 0; i < still_.residents.size(); ++i) {
        movers_.sent(scene, i);
        if (still_.residents[i].home == Home::movers) changed_.push_back(i);
    }
    return true;
}

// The still top level may go on naming an instance that has left it: that finds nothing, or what movers find too.
void Geometry::rehome(const Scene& scene, uint instance) {
    const Placement& placement = scene.instances()[instance];
    const lmb_instance handle = scene.instances().handle_at(instance);
    Resident& resident = still_.residents[instance];
    const bool stays = resident.handle == handle && placement.still();
    needs_revising_ |= resident.home == Home::merged && (!stays || resident.mask != placement.mask);
    if (!stays) dead_weight_ += std::exchange(resident, {handle, 0, 0, handle ? Home::movers : Home::none}).weight;
    resident.mask = placement.mask;
    changed_.push_back(instance);
}

void Geometry::choose_movers(const Scene& scene, const MeshArrays& meshes) {
    std::vector<uint> candidates;
    std::vector<size_t> rigid(still_.meshes.size());
    std::vector<size_t> waiting(still_.meshes.size());
    for (uint i = 0; i < still_.residents.size(); ++i) {
        if (still_.residents[i].home != Home::movers) continue;
        const Placement& instance = scene.instances()[i];
        const uint triangles = scene.meshes()[instance.mesh].triangle_count;
        if (triangles == 0 || !meshes.holds(scene, instance.mesh)) continue;
        candidates.push_back(i);
        if (instance.moving && !instance.deformed()) rigid[instance.mesh] += triangles;
        if (!instance.moving && still_.meshes[instance.mesh].handle == 0) waiting[instance.mesh] += triangles;
    }
    const std::vector<bool> flatten_rigid = within_budget(rigid, max_flattened_triangles);
    const std::vector<bool> flatten_waiting = within_budget(waiting, max_waiting_triangles);

    waiting_weight_ = 0;
    chosen_.clear();
    std::vector<size_t> drafted(still_.meshes.size());
    for (const uint index : candidates) {
        const Placement& instance = scene.instances()[index];
        const Mesh& mesh = scene.meshes()[instance.mesh];
        const MeshTree& own = still_.meshes[instance.mesh];
        const bool flatten = instance.moving ? instance.deformed() || flatten_rigid[instance.mesh]
                                             : own.handle == 0 && flatten_waiting[instance.mesh];
        // A mesh that has not been read back has no box for rays to enter, and no build can take it.
        if (flatten || mesh.data) chosen_.push_back({index, flatten ? nullptr : &own.tree});
        if (!mesh.data) continue;
        if (!instance.moving) waiting_weight_ += flatten ? mesh.triangle_count : 1;
        if (!flatten && (own.handle == 0 || own.draft)) drafted[instance.mesh] = mesh.triangle_count;
    }
    waiting_weight_ = std::accumulate(drafted.begin(), drafted.end(), waiting_weight_);
}

void Geometry::follow(const Scene& scene, const MeshArrays& meshes) {
    still_.residents.resize(scene.instances().size());
    for (const uint instance : scene.instances().changed_since(still_.stamp)) rehome(scene, instance);
    still_.stamp = scene.instances().stamp();

    still_.meshes.resize(scene.meshes().size());
    for (uint i = 0; i < still_.meshes.size(); ++i) {
        if (still_.meshes[i].handle != scene.meshes().handle_at(i))
            dead_weight_ += std::exchange(still_.meshes[i], {}).leaves.count;
    }
    choose_movers(scene, meshes);
}

void Geometry::send_records(gpu::Graph& graph, const Scene& scene) {
    std::ranges::sort(changed_);
    changed_.erase(std::unique(changed_.begin(), changed_.end()), changed_.end());
    std::vector<Range> ranges;
    for (const uint instance : changed_) ranges.push_back({instance, 1});
    graph.reserve<Instance>(instances_, still_.residents.size());
    Instance* record = graph.scatter<Instance>(instances_, ranges).data();
    for (const uint instance : std::exchange(changed_, {})) {
        Placed placed(scene, instance);
        const Box& bounds = scene.meshes()[placed.mesh].bounds;
        if (placed.handle != 0 && !bounds.empty())
            require_in_reach(bounds.transformed(relative_to(origin(), placed.world_from_mesh)));
        placed.world_from_mesh = movers_.sent(scene, instance);
        const Home home = still_.residents[instance].home;
        *record++ =
            placed.record(origin(), home == Home::still_top_level ? still_.meshes[placed.mesh].tree.root : BVH_EMPTY,
                          home == Home::merged);
    }
}

// Builds a mesh's tree on the GPU, to serve until the CPU has built a better one.
void Geometry::draft(gpu::Graph& graph, const Scene& scene, uint mesh, const gpu::Bundle& arrays) {
    const Mesh& shape = scene.meshes()[mesh];
    const uint stack_need =
        std::min(draft_stack_need, BVH_STACK_SIZE - 2 - GpuTree::join_stack_need - still_.top.stack_need);
    const uint root = std::exchange(node_count_, node_count_ + shape.triangle_count + 1);
    const Range leaves{std::exchange(leaf_count_, leaf_count_ + shape.triangle_count), shape.triangle_count};
    graph.reserve<BvhNode>(nodes_, node_count_);
    graph.reserve<BvhTriangle>(leaves_, leaf_count_);
    drafter_.resize(graph, leaves.count, root + 1, stack_need);
    graph.compute("moving/draft")
        .use(with_outputs(arrays))
        .write("items", drafter_.items())
        .params(DraftParams{shape.first_triangle, leaves.count, leaves.first})
        .dispatch(leaves.count);
    drafter_.fit(graph, nodes_);
    drafter_.crown(graph, root, nodes_);
    still_.meshes[mesh] = {scene.meshes().handle_at(mesh), {root, shape.bounds, stack_need}, leaves, true};
}

void Geometry::arrange(gpu::Graph& graph, const Scene& scene, const gpu::Bundle& arrays) {
    send_records(graph, scene);
    for (const Movers::Member& member : chosen_) {
        const uint mesh = scene.instances()[member.instance].mesh;
        if (member.tree && still_.meshes[mesh].handle == 0) draft(graph, scene, mesh, arrays);
    }
    movers_.arrange(graph, scene, std::exchange(chosen_, {}), node_count_, leaf_count_);
    graph.reserve<BvhNode>(nodes_, node_count_ + movers_.node_count());
    graph.reserve<BvhTriangle>(leaves_, leaf_count_ + movers_.leaf_count());
    ++versions_.pieces;
}

gpu::Bundle Geometry::with_outputs(gpu::Bundle arrays) const {
    arrays.add({{"leaves", leaves_, true}, {"bvh_triangles", leaves_}, {"instances", instances_, true}});
    return arrays;
}

void Geometry::revise(gpu::Graph& graph, const Scene& scene, const gpu::Bundle& arrays) {
    const uint64_t flags = scene.revisions().triangle_flags;
    needs_revising_ |= std::exchange(still_.flags_revision, flags) != flags;
    if (!std::exchange(needs_revising_, false)) return;
    graph.compute("moving/revise").use(with_outputs(arrays)).params(leaf_count_).dispatch(leaf_count_);
    ++versions_.fixed_leaves;
}

void Geometry::move(gpu::Graph& graph, const Scene& scene, const gpu::Bundle& arrays) {
    if (movers_.empty()) return;
    movers_.move(graph, scene, origin(), still_.top, with_outputs(arrays), nodes_);
    ++versions_.poses;
}

std::vector<Geometry::Piece> Geometry::pieces(const Scene& scene) const {
    std::vector<Piece> pieces{{still_.merged, NONE}, {{leaf_count_, movers_.leaf_count()}, NONE}};
    const auto enter = [&](uint instance) {
        pieces.push_back({still_.meshes[scene.instances()[instance].mesh].leaves, instance});
    };
    for (uint i = 0; i < still_.residents.size(); ++i) {
        if (still_.residents[i].home == Home::still_top_level) enter(i);
    }
    for (const uint instance : std::span(movers_.members()).last(movers_.entered_count())) enter(instance);
    std::erase_if(pieces, [](const Piece& piece) { return piece.leaves.count == 0; });
    return pieces;
}

void Geometry::add_to(gpu::Bundle& bundle) const {
    bundle.add({{"bvh_nodes", nodes_}, {"bvh_triangles", leaves_}, {"instances", instances_}});
    movers_.add_to(bundle);
}

}  // namespace lambent::scene
