#include "gi/screen_probes/screen_probes.hpp"

#include <cmath>

#include "render/view.hpp"

namespace lambent::gi {

ScreenProbes::ScreenProbes(Options& options, const ProbeDebugOptions& debug, SurfaceCache& cache)
    : ProbeGather(debug,
                  {"screen_debug/explain", "screen_debug/audit", "screen_debug/draw_probes", "screen_debug/views"},
                  cache),
      options_{options} {}

ScreenParams ScreenProbes::make_params(const render::FrameContext& context) const {
    // The least spacing s at which (width / s + 3) (height / s + 3) tiles are within the budget.
    const vec2 size(context.frame.size);
    const uint tiles = *options_.rays / TILE_RAYS;
    const float inner = static_cast<float>(tiles) - 9.0f;
    const float half_border = 1.5f * (size.x + size.y);
    const float spacing =
        std::max((half_border + std::sqrt(half_border * half_border + inner * size.x * size.y)) / inner, 1.0f);
    return {.tiles = uvec2(size / spacing) + 3u,
            .offset = spacing * render::jitter(context.frame.index),
            .spacing = spacing,
            .delta_s = 1e-6f * static_cast<float>(context.frame.microseconds - microseconds_),
            .tolerated_noise = *options_.noise,
            .adaptive_placement = *options_.adaptive_placement,
            .guiding = *options_.guiding,
            .contact = *options_.contact};
}

void ScreenProbes::allocate(const render::FrameContext& context) {
    gpu::Graph& graph = context.graph;
    const size_t tiles = slots() / TILE_PROBES;
    const gpu::ImageDesc history{VK_FORMAT_R32G32B32A32_UINT, context.frame.size};
    gpu_ = {.storage = {{{"sites", graph.buffer<ProbeSite>(slots()), true},
                         {"probe_samples", graph.buffer<ProbeSamples>(slots()), true},
                         {"probe_lights", graph.buffer<uvec4>(slots()), true},
                         {"gather_rays", graph.buffer<GatherRay>(tiles * TILE_RAYS), true}}},
            .placed = graph.list<uint>(slots()),
            .guides = {graph.buffer<vec4>(tiles), graph.buffer<vec4>(tiles)},
            .history = {graph.image(history), graph.image(history)}};
}

gpu::Pass ScreenProbes::pass(const render::FrameContext& context, std::string_view kernel) const {
    return context.graph.compute(kernel)
        .use(context.inputs)
        .use(gpu_.storage)
        .use({{{"placed", gpu_.placed, true},
               {"last_guides", gpu_.guides.previous},
               {"last_history", gpu_.history.previous},
               {"new_history", gpu_.history.current}}})
        .use(cache_.bundle())
        .params(params_);
}

void ScreenProbes::record(const render::FrameContext& context, const gpu::Image& target) {
    params_ = make_params(context);
    microseconds_ = context.frame.microseconds;
    if (!gpu_.history.current || gpu_.history.current->shape.size != context.frame.size) allocate(context);
    context.graph.clear_list(gpu_.placed);
    gpu_.guides.advance();
    gpu_.history.advance();
    cache_.begin(context, *options_.rays, *options_.rays * 3 / 2);

    const uint tiles = slots() / TILE_PROBES;
    pass(context, "screen_probes/place").dispatch(tiles * TILE_CANDIDATES);
    context.overlap_reflections();
    cache_.light(context, [&] { pass(context, "screen_probes/trace").dispatch(tiles * TILE_RAYS); });
    cache_.chain(context);
    cache_.resolve(context);
    pass(context, "screen_probes/integrate").dispatch_over(gpu_.placed);
    pass(context, "screen_probes/filter").write("guides", gpu_.guides.current).dispatch_over(gpu_.placed);
    pass(context, "screen_probes/interpolate")
        .write("out_history", gpu_.history.current)
        .write("out_irradiance", target)
        .dispatch(context.frame.size);
    cache_.report(context.graph);
}

}  // namespace lambent::gi
