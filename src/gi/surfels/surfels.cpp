#include "gi/surfels/surfels.hpp"

#include <algorithm>
#include <cmath>

#include "render/params.h"
#include "render/shift.hpp"

namespace lambent::gi {
namespace {

constexpr uint surfel_packet_rays = 16;
// In a new view every tile spawns a surfel at once, and each should get two packets.
constexpr float rays_per_tile = 36.0f;
// A busy view has about four surfels a tile, and those out of sight are worth keeping too.
constexpr float slots_per_tile = 8.0f;
constexpr float least_tile_pixels = 2.0f;

}  // namespace

Surfels::Surfels(Options& options, const ProbeDebugOptions& debug, SurfaceCache& cache)
    : ProbeGather(debug,
                  {"surfel_debug/explain", "surfel_debug/audit", "surfel_debug/draw_probes", "surfel_debug/views"},
                  cache),
      options_{options} {}

float Surfels::shortfall() const {
    return std::max(
        static_cast<float>(*options_.rays) / rays_per_tile * slots_per_tile / static_cast<float>(*options_.pool), 1.0f);
}

SurfelParams Surfels::make_params(const render::FrameContext& context) const {
    const vec2 size(context.frame.size);
    const float tiles = static_cast<float>(*options_.rays) / rays_per_tile / shortfall();
    const float tile_pixels =
        std::max({std::sqrt(size.x * size.y / tiles), std::max(size.x, size.y) / tiles, least_tile_pixels});
    // An audit looks up every pixel.
    const uint side =
        std::clamp(static_cast<uint>(tile_pixels / 4.0f), 1u, context.aov == AOV_AUDIT ? 1u : *options_.downsample);
    const float radius = tile_pixels / size.y;
    return {.pool = *options_.pool,
            .tiles = uvec2(glm::ceil(size / tile_pixels)),
            .radius = radius,
            .smoothing = *options_.smoothing,
            .guiding = *options_.guiding,
            .changed = context.change != scene::Change::none,
            .rearranged = context.frame.index < gpu_.rearranged_until,
            .budget = packet_budget(*options_.rays, surfel_packet_rays),
            .blocks = block_layout(context.frame.index, side, 0.5f * radius)};
}

void Surfels::begin(const render::FrameContext& context) {
    gpu::Graph& graph = context.graph;
    const size_t pool = params_.pool;
    if (!gpu_.census) {
        gpu_ = {.storage = {{{"surfels", graph.buffer<Surfel>(pool), true},
                             {"discs", graph.buffer<SurfelDisc>(pool), true},
                             {"surfel_lights", graph.buffer<uvec4>(pool), true},
                             {"sightings", graph.buffer<uint>(pool), true}}},
                .reaches = graph.buffer<SurfelReach>(pool),
                .census = graph.buffer<SurfelCensus>(),
                .surveys = graph.list<uint>(pool)};
    }
    if (std::exchange(gpu_.tiles, params_.tiles) != params_.tiles) {
        const size_t tiles = size_t{params_.tiles.x} * params_.tiles.y;
        gpu_.grid = graph.buffer<uint>(tiles * GRID_SLICES * CELL_SURFELS);
        gpu_.cell_counts = graph.buffer<uint>(tiles * GRID_SLICES);
        gpu_.gaps = graph.buffer<uint>(tiles);
    }
    graph.clear(gpu_.cell_counts);
    graph.clear(gpu_.census);
    graph.clear_list(gpu_.surveys);
    gpu_.blocks.begin(context, params_.blocks);
    gpu_.packets.begin(context, params_.budget, cache_);
}

gpu::Pass Surfels::pass(const render::FrameContext& context, std::string_view kernel) const {
    return context.graph.compute(kernel)
        .use(context.inputs)
        .use(gpu_.storage)
        .use({{{"reaches", gpu_.reaches, true},
               {"census", gpu_.census, true},
               {"surveys", gpu_.surveys, true},
               {"grid", gpu_.grid, true},
               {"cell_counts", gpu_.cell_counts, true},
               {"gaps", gpu_.gaps, true}}})
        .use(gpu_.packets.bundle())
        .use(cache_.bundle())
        .params(params_);
}

void Surfels::record(const render::FrameContext& context, const gpu::Image& target) {
    if (context.change == scene::Change::layout) gpu_.rearranged_until = context.frame.index + QUICK_SURVEY_FRAMES;
    params_ = make_params(context);
    begin(context);
    const auto pass = [&](std::string_view kernel) { return this->pass(context, kernel); };
    const uint tiles = params_.tiles.x * params_.tiles.y;

    // Which surfels there are, and where.
    render::shift_positions<SurfelDisc>(context, gpu_.storage.resource("discs"));
    if (context.change == scene::Change::layout) pass("surfels/reattach").dispatch(params_.pool);
    pass("surfels/update").dispatch(params_.pool);
    pass("surfels/seek").dispatch(tiles * SEEK_CANDIDATES);
    pass("surfels/spawn").dispatch(tiles);
    context.overlap_reflections();

    // Their light.
    pass("surfels/schedule").dispatch(params_.pool);
    cache_.light(context, [&] { pass("surfels/trace").dispatch_over(gpu_.packets.packets); });
    context.graph.compute("surfels/survey")
        .use(context.inputs)
        .use(gpu_.storage)
        .read("surveys", gpu_.surveys)
        .write("new_reaches", gpu_.reaches)
        .write("ray_count", context.ray_counters.lane(1))
        .dispatch_over(gpu_.surveys);
    // While light is steady, passes share batches as the field's do.
    if (cache_.in_step()) {
        cache_.chain(context);
        cache_.resolve(context);
        pass("surfels/integrate").dispatch_over(gpu_.packets.runs);
        pass("surfels/share").dispatch_over(gpu_.packets.runs);
        gpu_.blocks.look_up(pass("surfels/gather"));
        gpu_.blocks.upsample(context, target);
        gpu_.blocks.look_up_strays(pass("surfels/gather_strays"), target);
    } else {
        gpu_.blocks.look_up(pass("surfels/gather"));
        pass("surfels/integrate").dispatch_over(gpu_.packets.runs);
        context.overlap_reflections();
        pass("surfels/share").dispatch_over(gpu_.packets.runs);
        cache_.chain(context);
        gpu_.blocks.upsample(context, target);
        context.overlap_reflections();
        gpu_.blocks.look_up_strays(pass("surfels/gather_strays"), target);
        cache_.resolve(context);
    }
    cache_.report(context.graph);
    const float load_each = shortfall() / static_cast<float>(params_.pool);
    context.graph.read_back(gpu_.census, [load_each](const void* census, gpu::FrameStats& stats) {
        stats.pool_load = load_each * static_cast<float>(static_cast<const SurfelCensus*>(census)->in_use);
    });
}

}  // namespace lambent::gi
