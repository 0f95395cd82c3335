#include "scene/gpu_tree/gpu_tree.hpp"

#include <bit>

#include "core/error.hpp"

namespace lambent::scene {
namespace {

// The tree is rebuilt once refits have raised its cost by this factor.
constexpr float max_cost_growth = 1.25f;

}  // namespace

void require_stack(uint need, uint room) {
    if (need > room) fail(LMB_ERROR_UNSUPPORTED, "the scene's geometry nests too deeply to trace");
}

void GpuTree::resize(gpu::Graph& graph, uint count, uint first_node, uint stack_room) {
    // A wide node spans two binary levels, and pushes three entries.
    const uint levels = stack_room / 3 * 2;
    const auto balanced_levels = static_cast<uint>(std::bit_width(count));
    require_stack(balanced_levels, levels);
    params_ = {count, first_node, std::min(levels - balanced_levels, 2 * KEY_WORD_BITS)};
    costs_.reset();
    graph.reserve<TreeItem>(items_, count);
    graph.reserve<uvec3>(keys_.previous, count);
    graph.reserve<uvec3>(keys_.current, count);
    graph.reserve<Bounded>(children_, size_t{2} * count);
    graph.reserve<uint>(arrivals_, count);
    graph.assign(state_, std::vector{TreeState{nothing_bounded()}});
}

void GpuTree::climb(gpu::Graph& graph, bool sorted) const {
    graph.compute("gpu_tree/fit")
        .use(graph.fences())
        .use({.constants = {{"SORTED", sorted}}})
        .read("items", items_)
        .read("keys", keys_.current)
        .write("children", children_)
        .write("arrivals", arrivals_)
        .write("state", state_)
        .params(params_)
        .dispatch(params_.count);
}

void GpuTree::sort(gpu::Graph& graph) {
    climb(graph, false);  // for the box about all the items
    graph.compute("gpu_tree/encode")
        .read("state", state_)
        .read("items", items_)
        .write("keys", keys_.current)
        .params(params_)
        .dispatch(params_.count);
    for (uint run = 1; run < params_.count; run *= SORT_WAYS) {
        keys_.advance();
        graph.compute("gpu_tree/sort")
            .read("keys", keys_.previous)
            .write("merged", keys_.current)
            .params(SortParams{params_.count, run})
            .dispatch(params_.count);
    }
    costs_ = std::make_shared<Costs>();
}

void GpuTree::fit(gpu::Graph& graph, const gpu::Buffer& nodes) {
    if (params_.count == 0) return;
    if (!costs_ || costs_->latest > max_cost_growth * costs_->least) sort(graph);
    climb(graph, true);
    graph.compute("gpu_tree/widen")
        .read("children", children_)
        .write("state", state_)
        .write("nodes", nodes)
        .params(params_)
        .dispatch(params_.count);
    graph.read_back(state_, [costs = costs_](const void* data, gpu::FrameStats&) {
        const TreeState& state = *static_cast<const TreeState*>(data);
        costs->latest = static_cast<float>(state.cost) / TREE_COST_SCALE * half_area(state.root);
        costs->least = std::min(costs->least, costs->latest);
    });
}

void GpuTree::join_with(gpu::Graph& graph, const GpuTree& second, const JoinParams& params,
                        const gpu::Buffer& nodes) const {
    graph.compute("gpu_tree/join")
        .read("first", state_)
        .read("second", second.state_)
        .write("nodes", nodes)
        .params(params)
        .dispatch(1);
}

void GpuTree::crown(gpu::Graph& graph, uint node, const gpu::Buffer& nodes) const {
    join_with(graph, *this, {nothing_bounded(), 1, node}, nodes);
}

void GpuTree::join(gpu::Graph& graph, const Tree& still, const GpuTree& first, const GpuTree& second,
                   const gpu::Buffer& nodes) {
    const Bounded root =
        still.bounds.empty() ? nothing_bounded() : Bounded{still.bounds.lo, still.root, still.bounds.hi};
    first.join_with(graph, second, {root, 2, 0}, nodes);
}

}  // namespace lambent::scene
