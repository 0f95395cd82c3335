#pragma once

#include <map>

#include "gpu/structures.hpp"
#include "scene/geometry.hpp"

namespace lambent::scene {

// The driver's acceleration structures over a Geometry's leaves. Both tracers therefore give the same kind of Hit.
class QueryScene {
public:
    // `inputs` is the scene's bundle.
    void update(gpu::Graph& graph, const Scene& scene, const Geometry& geometry, const gpu::Bundle& inputs);
    void add_to(gpu::Bundle& bundle) const;

private:
    // Bottom levels that change together: the CPU's trees, the drafts, or the flattened movers.
    struct Group {
        std::map<uint, uint> counts;  // by first leaf
        std::shared_ptr<gpu::Structures> structures;
        gpu::Buffer corners;  // kept only for the movers
    };
    void rebuild(gpu::Graph& graph, const Scene& scene, const Geometry& geometry, const gpu::Bundle& inputs);
    static void build(gpu::Graph& graph, Group& group, const gpu::Bundle& inputs, bool often);
    void build_top(gpu::Graph& graph, const gpu::Bundle& inputs);
    void send_pieces(gpu::Graph& graph);

    std::optional<Geometry::Versions> seen_;
    std::vector<Geometry::Piece> pieces_;
    std::array<Group, 3> groups_;
    std::shared_ptr<gpu::Structures> top_;
    gpu::Buffer piece_table_;
    gpu::Buffer placed_;
};

}  // namespace lambent::scene
