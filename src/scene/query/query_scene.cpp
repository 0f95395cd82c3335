#include "scene/query/query_scene.hpp"

#include <algorithm>
#include <unordered_map>

#include "scene/query/params.h"

namespace lambent::scene {
namespace {

static_assert(sizeof(DriverInstance) == sizeof(VkAccelerationStructureInstanceKHR));

constexpr VkDeviceSize corner_bytes = sizeof(uvec4);

VkAccelerationStructureGeometryKHR triangles_at(VkDeviceAddress corners, uint count, bool opaque) {
    VkAccelerationStructureGeometryKHR geometry{VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR, nullptr,
                                                VK_GEOMETRY_TYPE_TRIANGLES_KHR};
    geometry.geometry.triangles = {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_TRIANGLES_DATA_KHR,
                                   .vertexFormat = VK_FORMAT_R32G32B32_SFLOAT,
                                   .vertexData = {corners},
                                   .vertexStride = corner_bytes,
                                   .maxVertex = 3 * count - 1,
                                   .indexType = VK_INDEX_TYPE_NONE_KHR};
    if (opaque) geometry.flags = VK_GEOMETRY_OPAQUE_BIT_KHR;
    return geometry;
}

}  // namespace

void QueryScene::build(gpu::Graph& graph, Group& group, const gpu::Bundle& inputs, bool often) {
    if (group.counts.empty()) {
        group = {};
        return;
    }
    const uint first = group.counts.begin()->first;
    const uint count = group.counts.rbegin()->first + group.counts.rbegin()->second - first;
    const uint geometries = inputs.constant("HAS_CUTOUTS") || inputs.constant("HAS_MASKS") ? 2 : 1;
    const VkDeviceSize bytes = 3 * corner_bytes * count * geometries;
    if (!group.corners || group.corners->bytes < bytes) group.corners = graph.allocate(bytes);
    graph.compute("query/corners")
        .use(inputs)
        .write("corners", group.corners)
        .params(QueryCornersParams{first, count, geometries})
        .dispatch(count);

    const VkDeviceAddress address = gpu::address_of(graph.device(), group.corners);
    std::vector<gpu::StructureInput> shapes;
    for (const auto& [leaf, triangles] : group.counts) {
        gpu::StructureInput& shape = shapes.emplace_back(gpu::StructureInput{.count = triangles});
        for (VkDeviceSize i = 0; i < geometries; ++i) {
            shape.geometries.push_back(
                triangles_at(address + 3 * corner_bytes * (i * count + leaf - first), triangles, i == 0));
        }
    }
    if (!group.structures || !group.structures->fits(shapes))
        group.structures = std::make_shared<gpu::Structures>(graph, shapes, often);
    gpu::Structures::build(graph, group.structures, shapes, group.corners);
    if (!often) group.corners.reset();
}

void QueryScene::send_pieces(gpu::Graph& graph) {
    std::unordered_map<uint, VkDeviceAddress> addresses;  // by first leaf
    for (const Group& group : groups_) {
        size_t index = 0;
        for (const auto& [leaf, count] : group.counts) addresses[leaf] = group.structures->address(index++);
    }
    std::vector<QueryPiece> table;
    for (const auto& [leaves, instance] : pieces_) {
        const VkDeviceAddress address = addresses.at(leaves.first);
        table.push_back({{static_cast<uint>(address), static_cast<uint>(address >> 32)}, leaves.first, instance});
    }
    graph.append<QueryPiece>(piece_table_, 0, table);
}

void QueryScene::build_top(gpu::Graph& graph, const gpu::Bundle& inputs) {
    const auto count = static_cast<uint>(pieces_.size());
    graph.reserve<DriverInstance>(placed_, count);
    graph.compute("query/top")
        .use(inputs)
        .read("query_pieces", piece_table_)
        .write("placed", placed_)
        .params(count)
        .dispatch(count);

    VkAccelerationStructureGeometryKHR geometry{VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR, nullptr,
                                                VK_GEOMETRY_TYPE_INSTANCES_KHR};
    geometry.geometry.instances = {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR,
                                   .data = {gpu::address_of(graph.device(), placed_)}};
    const std::array shape{gpu::StructureInput{{geometry}, count}};
    if (!top_ || !top_->fits(shape)) top_ = std::make_shared<gpu::Structures>(graph, shape, true);
    top_->below.clear();
    for (const Group& group : groups_) {
        if (group.structures) top_->below.push_back(group.structures);
    }
    gpu::Structures::build(graph, top_, shape, placed_);
}

void QueryScene::update(gpu::Graph& graph, const Scene& scene, const Geometry& geometry, const gpu::Bundle& inputs) {
    if (seen_ != geometry.versions()) rebuild(graph, scene, geometry, inputs);
    // A later frame may rebuild the top level over others while this one is in flight.
    graph.on_completion([traced = top_->below] {});
}

void QueryScene::rebuild(gpu::Graph& graph, const Scene& scene, const Geometry& geometry, const gpu::Bundle& inputs) {
    const Geometry::Versions& now = geometry.versions();
    const bool new_leaves = !seen_ || seen_->fixed_leaves != now.fixed_leaves;
    const bool new_pieces = new_leaves || seen_->pieces != now.pieces;
    seen_ = now;

    std::array<bool, 3> stale{new_leaves, new_leaves, true};
    if (new_pieces) {
        pieces_ = geometry.pieces(scene);
        for (size_t i = 0; i < groups_.size(); ++i) {
            if (stale[i]) groups_[i].counts.clear();
        }
        const auto [drafts, movers] = geometry.leaf_borders();
        for (const auto& [leaves, instance] : pieces_) {
            const size_t group = leaves.first < drafts ? 0 : leaves.first < movers ? 1 : 2;
            stale[group] |= groups_[group].counts.emplace(leaves.first, leaves.count).second;
        }
    }
    const gpu::Structures* flattened = groups_[2].structures.get();
    for (size_t i = 0; i < groups_.size(); ++i) {
        if (stale[i]) build(graph, groups_[i], inputs, i == 2);
    }
    if (new_pieces || flattened != groups_[2].structures.get()) send_pieces(graph);
    build_top(graph, inputs);
}

void QueryScene::add_to(gpu::Bundle& bundle) const {
    bundle.add({{"query_top", top_}, {"query_pieces", piece_table_}});
}

}  // namespace lambent::scene
