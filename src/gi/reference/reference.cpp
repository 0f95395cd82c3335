#include "gi/reference/reference.hpp"

#include "gi/reference/params.h"

namespace lambent::gi {
namespace {

// Paths end at 1024 bounces, where a closed room of albedo 0.99 has 3e-5 of its light left.
constexpr uint rounds = 1024 / BOUNCES_PER_ROUND;
constexpr uint max_paths_at_once = 1u << 20;
constexpr uint tile_side = 8;

}  // namespace

void Reference::record(const render::FrameContext& context, const gpu::Image& target) {
    gpu::Graph& graph = context.graph;
    const uvec2 padded = (context.frame.size + tile_side - 1u) / tile_side * tile_side;
    const uint band_rows = std::min(padded.y, max_paths_at_once / padded.x / tile_side * tile_side);
    if (!paths_.current || capacity_ != band_rows * padded.x) {
        capacity_ = band_rows * padded.x;
        paths_ = {graph.list<Path>(capacity_), graph.list<Path>(capacity_)};
    }
    for (uint first_row = 0; first_row < padded.y; first_row += band_rows) {
        for (uint round = 0; round < rounds; ++round) {
            paths_.advance();
            graph.clear_list(paths_.current);
            gpu::Pass pass = graph.compute("reference/paths");
            pass.use(context.inputs)
                .read("waiting", paths_.previous)
                .write("survivors", paths_.current)
                .write("out_color", target)
                .params(PathParams{round, first_row, context.aov});
            if (round == 0) {
                pass.dispatch(capacity_);
            } else {
                pass.dispatch_over(paths_.previous);
            }
        }
    }
}

}  // namespace lambent::gi
