#include "gi/surface_cache/surface_cache.hpp"

#include <cmath>

#include "gi/surface_cache/params.h"

namespace lambent::gi {
namespace {

constexpr float sized_for_rays = 65536.0f;
constexpr float usable_share = 0.625f;  // of the table, before buckets start to overflow
constexpr float jammed_share = 0.9f;    // where many rays find no room

}  // namespace

SurfaceCache::SurfaceCache(Options& options)
    : capacity_(options.add<uint>({.name = "cache.cells",
                                   .initial = 1u << 19,
                                   .range = {1u << 12, 1u << 21},
                                   .presets = {{Preset::low, 1u << 18}, {Preset::high, 1u << 21}},
                                   .help = "Room in the surface cache, rounded up to a power of two."})),
      cone_(options.add<float>({.name = "cache.cone",
                                .initial = 0.07f,
                                .range = {0.005f, 1.0f},
                                .help = "A cache cell's size over the length of the ray that reads it."})),
      detail_(options.add<float>({.name = "cache.detail",
                                  .initial = 0.025f,
                                  .range = {0.002f, 1.0f},
                                  .help = "A cache cell's least size, over the picture's height at its distance."})),
      bounce_coarseness_(options.add<float>(
          {.name = "cache.bounce_coarseness",
           .initial = 2.5f,
           .range = {1.0f, 16.0f},
           .help = "How much larger the cells of later bounces are. Higher spreads light sooner but less exactly."})),
      refresh_(options.add<float>({.name = "cache.refresh",
                                   .initial = 0.12f,
                                   .range = {0.0f, 1.0f},
                                   .help = "The share of a gather's ray hits that are lit afresh."})),
      continuation_(options.add<float>({.name = "cache.continuation",
                                        .initial = 0.5f,
                                        .range = {0.0f, 1.0f},
                                        .help = "The share of bounce rays whose hits are lit in the next frame."})),
      window_(options.add<float>({.name = "cache.window",
                                  .initial = 8.0f,
                                  .range = {1.0f, 256.0f},
                                  .help = "Samples that a cache cell averages. Higher is smoother but lags."})),
      relays_(
          options.add<uint>({.name = "cache.extra_bounces",
                             .initial = 5,
                             .range = {0, 32},
                             .help = "Bounces added to each frame, without rays, while light is far from settled."})) {}

void SurfaceCache::begin(const render::FrameContext& context, uint rays, uint max_rays) {
    gpu::Graph& graph = context.graph;
    walkers_ = rays / 2;
    // Dropping the rays that find no room would favour the far ones, whose cells are few. So begin again, a level
    // coarser.
    const bool jammed = gpu_.crowding && gpu_.crowding->jammed;
    if (jammed) {
        gpu_.crowding = std::make_shared<Crowding>(Crowding{4.0f * gpu_.crowding->cell_area});
        graph.clear(gpu_.keys);
        graph.clear(gpu_.cells);
    }
    in_step_ = jammed || context.hurry || context.cut || context.change >= scene::Change::layout;
    const uint capacity = max_rays + (walkers_ + spare_requests()) * 5 / 4;  // those two counts are random
    if (!gpu_.keys) {
        gpu_ = {.keys = graph.buffer<uint>(slots()),
                .cells = graph.buffer<CacheCell>(slots()),
                .directs = graph.buffer<CacheDirect>(capacity),
                .hits = graph.buffer<Hit>(capacity),
                .bounces = graph.buffer<CacheBounce>(capacity),
                .requests = {graph.list<CacheRequest>(capacity), graph.list<CacheRequest>(capacity)},
                .occupied = graph.buffer<uint>(),
                .crowding = std::make_shared<Crowding>()};
    }
    // With fewer rays, cells grow so that each is still lit as often; and with too little room, so that they fit.
    const float scale = std::sqrt(std::max(sized_for_rays / static_cast<float>(rays), 1.0f) * gpu_.crowding->cell_area);
    graph.assign(gpu_.params,
                 std::vector{CacheParams{slots(), capacity, walkers_, *cone_ * scale, *detail_ * scale,
                                         *bounce_coarseness_, *refresh_, *continuation_, *window_, in_step_}});
    if (jammed || context.change >= scene::Change::layout) graph.clear_list(gpu_.requests.current);
    graph.clear_list(gpu_.requests.previous);
    graph.clear(gpu_.occupied);
    pass(context, "surface_cache/evict").write("occupied", gpu_.occupied).dispatch(slots() / CACHE_SWEEP_FRAMES);
}

// Cells take a second to die, so their size must change more slowly than that.
void SurfaceCache::report(gpu::Graph& graph) const {
    const float room = usable_share * static_cast<float>(slots()) / CACHE_SWEEP_FRAMES;
    graph.read_back(gpu_.occupied, [room, crowding = gpu_.crowding](const void* count, gpu::FrameStats& stats) {
        const float load = static_cast<float>(*static_cast<const uint*>(count)) / room;
        crowding->jammed |= load * usable_share > jammed_share;
        if (load > 1.0f) crowding->cell_area *= 1.02f;
        if (load < 0.5f) crowding->cell_area = std::max(crowding->cell_area / 1.01f, 1.0f);
        stats.cache_load = std::max(stats.cache_load, load * crowding->cell_area);
    });
}

void SurfaceCache::light(const render::FrameContext& context, const std::function<void()>& gather_rays,
                         bool trace_bounce) {
    if (!in_step_) gpu_.requests.advance();
    gather_rays();
    context.overlap_reflections();
    if (in_step_) gpu_.requests.advance();
    trace_bounce_ = trace_bounce;
    if (trace_bounce) pass(context, "surface_cache/bounce").dispatch_over(served());
    pass(context, "surface_cache/direct").dispatch_over(served());
}

void SurfaceCache::chain(const render::FrameContext& context) const {
    pass(context, "surface_cache/chain").use({.constants = {{"TRACE_BOUNCE", trace_bounce_}}}).dispatch_over(served());
}

void SurfaceCache::resolve(const render::FrameContext& context) const {
    pass(context, "surface_cache/resolve").dispatch_over(served());
    for (uint bounce = 0; context.hurry && bounce < *relays_; ++bounce) {
        for (const char* kernel : {"surface_cache/relay", "surface_cache/absorb"}) {
            pass(context, kernel).dispatch_over(served());
        }
    }
}

void SurfaceCache::draw_view(const render::FrameContext& context, const gpu::Image& target) const {
    pass(context, "surface_cache/view").write("out_view", target).dispatch(context.frame.size);
}

gpu::Pass SurfaceCache::pass(const render::FrameContext& context, std::string_view kernel) const {
    return context.graph.compute(kernel).use(context.inputs).use(bundle());
}

gpu::Bundle SurfaceCache::bundle() const {
    return {{{"cache", gpu_.params},
             {"cache_keys", gpu_.keys, true},
             {"cache_cells", gpu_.cells, true},
             {"cache_directs", gpu_.directs, true},
             {"cache_hits", gpu_.hits, true},
             {"cache_bounces", gpu_.bounces, true},
             {"cache_queue", gpu_.requests.current, true},
             {"cache_served", served()}}};
}

}  // namespace lambent::gi
