#include "gi/reference/reference.hpp"

#include "render/inspect/record.h"
#include "render/params.h"

namespace lambent::gi {
namespace {

// Paths end at 1024 bounces, where a closed room of albedo 0.99 has 3e-5 of its light left.
constexpr uint rounds = 1024 / BOUNCES_PER_ROUND;
constexpr uint max_paths_at_once = 1u << 20;
constexpr uint tile_side = 8;

}  // namespace

void Reference::trace(const render::FrameContext& context, std::string_view kernel, const gpu::Bundle::Entry& target,
                      uint count, PathParams params) {
    gpu::Graph& graph = context.graph;
    if (!paths_.current || capacity_ < count) {
        capacity_ = count;
        paths_ = {graph.list<Path>(count), graph.list<Path>(count)};
    }
    for (params.round = 0; params.round < rounds; ++params.round) {
        paths_.advance();
        graph.clear_list(paths_.current);
        gpu::Pass pass = graph.compute(kernel);
        pass.use(context.inputs)
            .read("waiting", paths_.previous)
            .write("survivors", paths_.current)
            .write(target.name, target.resource)
            .params(params);
        if (params.round == 0) {
            pass.dispatch(count);
        } else {
            pass.dispatch_over(paths_.previous);
        }
    }
}

void Reference::trace_pixels(const render::FrameContext& context, const gpu::Image& target, PathParams params,
                             std::string_view kernel) {
    params.sample_index = context.frame.sample_index;
    const uvec2 padded = (context.frame.size + tile_side - 1u) / tile_side * tile_side;
    const uint band_rows = std::min(padded.y, max_paths_at_once / padded.x / tile_side * tile_side);
    for (; params.first_row < padded.y; params.first_row += band_rows) {
        trace(context, kernel, {"out_color", target}, band_rows * padded.x, params);
    }
}

void Reference::record(const render::FrameContext& context, const gpu::Image& target) {
    trace_pixels(context, target, {.aov = context.aov});
}

void Reference::gather_toon(const render::FrameContext& context, const gpu::Image& target) {
    trace_pixels(context, target, {.aov = AOV_INDIRECT, .gathers_toon = 1});
}

void Reference::sample_gbuffer(const render::FrameContext& context, bool lobe, const gpu::Image& target) {
    trace_pixels(context, target, {.aov = AOV_COLOR, .lobe = lobe}, "reference/gbuffer");
}

void Reference::sample_inspected(const render::FrameContext& context, uint batch, const gpu::Buffer& samples) {
    trace(context, "reference/irradiance", {"samples", samples}, TRACED_PATHS,
          {.aov = AOV_INDIRECT, .sample_index = batch});
}

}  // namespace lambent::gi
