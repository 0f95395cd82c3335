#include "gi/probe_field/probe_field.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "render/params.h"

namespace lambent::gi {

ProbeField::ProbeField(Options& options, const ProbeDebugOptions& debug, SurfaceCache& cache)
    : ProbeGather(debug, {"field_debug/explain", "field_debug/audit", "field_debug/draw_probes", "field_debug/views"},
                  cache),
      options_{options} {}

FieldParams ProbeField::make_params(const render::FrameContext& context) const {
    const Frame& frame = context.frame;
    // A clipmap serves points up to half its width away. Through a 60 degree lens, the picture is 2 tan 30 as tall as
    // it is far.
    const auto resolution = static_cast<float>(*options_.resolution);
    const bool zoom = *options_.follow_zoom || frame.view.orthographic;
    const float half_height = zoom ? std::tan(PI / 6.0f) : frame.view.half_extent.y;
    // Cells narrower than two pixels would only waste probes, and narrower than two blocks would go unmarked.
    const auto rows = static_cast<float>(frame.size.y);
    const float cell_per_view_height =
        std::max(1.0f / (resolution * half_height), zoom ? std::min(2.0f / rows, 0.125f) : 0.0f);
    const auto cell_pixels = static_cast<uint>(rows * cell_per_view_height);
    // An audit looks up every pixel.
    const uint side = std::clamp(cell_pixels / 2, 1u, context.aov == AOV_AUDIT ? 1u : *options_.downsample);
    return {.slots = std::bit_ceil(*options_.capacity),
            .finest_cell_m = *options_.extent_m / resolution,
            .coarsest_level = static_cast<float>(*options_.clipmaps - 1),
            .cell_per_view_height = cell_per_view_height,
            .normal_bias = *options_.normal_bias * *options_.occlusion_bias,
            .view_bias = *options_.view_bias * *options_.occlusion_bias,
            .chebyshev_floor = *options_.chebyshev_floor,
            .min_weight = *options_.min_weight,
            .crush = *options_.crush,
            .smoothing = *options_.smoothing,
            .rearranged = gpu_.rearranged,
            .budget = packet_budget(*options_.rays, *options_.packet_rays),
            // Light varies no faster than over a fraction of a cell.
            .blocks = block_layout(frame.index, side, 0.5f * cell_per_view_height)};
}

void ProbeField::allocate(gpu::Graph& graph) {
    const size_t slots = params_.slots;
    const uint irradiance_side = *options_.irradiance_side;
    const uint occlusion_side = *options_.occlusion_side;
    gpu_.marked = graph.list<uint>(slots);
    gpu_.census = {graph.buffer<FieldCensus>(), graph.buffer<FieldCensus>()};
    gpu_.storage = {
        .resources = {{"cell_keys", graph.buffer<uint>(slots), true},
                      {"cells", graph.buffer<FieldCell>(slots), true},
                      {"links", graph.buffer<uvec2>(slots * CELL_CORNERS), true},
                      {"probe_keys", graph.buffer<uint>(slots), true},
                      {"probes", graph.buffer<Probe>(slots), true},
                      {"poses", graph.buffer<ProbePose>(slots), true},
                      {"notes", graph.buffer<ProbeNote>(slots), true},
                      {"irradiance_atlas", graph.buffer<vec4>(slots * irradiance_side * irradiance_side), true},
                      {"occlusion_atlas", graph.buffer<uint>(slots * occlusion_side * occlusion_side), true},
                      {"marked", gpu_.marked, true}},
        .constants = {{"IRRADIANCE_SIDE", irradiance_side},
                      {"OCCLUSION_SIDE", occlusion_side},
                      {"RELOCATION", *options_.relocation},
                      {"ADAPTIVE_PLACEMENT", *options_.adaptive_placement},
                      {"LINKS", *options_.links},
                      {"SQUARED_VALIDITY", *options_.squared_validity},
                      {"SQRT_BLENDING", *options_.sqrt_blending}}};
}

gpu::Pass ProbeField::pass(const render::FrameContext& context, std::string_view kernel) const {
    return context.graph.compute(kernel)
        .use(context.inputs)
        .use(gpu_.storage)
        .use({{{"census", gpu_.census.current, true}, {"last_census", gpu_.census.previous}}})
        .use(gpu_.packets.bundle())
        .use(cache_.bundle())
        .params(params_);
}

void ProbeField::chain(const render::FrameContext& context) const {
    cache_.chain(context);
    if (bounces_by_paths()) return;
    // These marks wait for the next frame's.
    context.graph.clear_list(gpu_.marked);
    pass(context, "probe_field/mark_hits").dispatch_over(cache_.served());
    pass(context, "probe_field/bounce").dispatch_over(cache_.served());
}

void ProbeField::record(const render::FrameContext& context, const gpu::Image& target) {
    gpu::Graph& graph = context.graph;
    if (context.change == scene::Change::layout) gpu_.rearranged = context.frame.index;
    params_ = make_params(context);
    if (!gpu_.marked) allocate(graph);
    gpu_.census.advance();
    graph.set(gpu_.census.current, FieldCensus{.cut = context.jumped ? CUT_JUMP : 0});
    if (bounces_by_paths()) graph.clear_list(gpu_.marked);
    gpu_.blocks.begin(context, params_.blocks);
    gpu_.packets.begin(context, params_.budget, cache_);

    const auto pass = [&](std::string_view kernel) { return this->pass(context, kernel); };
    // Most passes are short and wait on memory, so while light is steady each shares its batch with one that does not
    // need its result. The picture then takes the last frame's probes, and the probes the last frame's cache.
    const bool steady = !cache_.in_step();

    // Which probes are needed, and where they stand.
    if (context.frame.shift != vec3(0.0f)) pass("probe_field/shift").dispatch(params_.slots);
    if (!context.jumped && context.frame.view.position != context.frame.previous_view.position)
        graph.compute("probe_field/passage").use(context.inputs).write("census", gpu_.census.current).dispatch(1);
    pass("probe_field/mark").dispatch(block_count(context.frame, params_.blocks));
    pass("probe_field/allocate").dispatch_over(gpu_.marked);
    pass("probe_field/place").dispatch_over(gpu_.marked);
    if (steady) gpu_.blocks.look_up(pass("probe_field/gather"));
    context.overlap_reflections();

    // Their rays.
    pass("probe_field/census").dispatch(params_.slots);
    pass("probe_field/schedule").dispatch(params_.slots);
    pass("probe_field/link").write("ray_count", context.ray_counters.lane(1)).dispatch_over(gpu_.marked);
    cache_.light(
        context, [&] { pass("probe_field/trace").dispatch_over(gpu_.packets.packets); }, bounces_by_paths());

    // Their light.
    if (steady) {
        pass("probe_field/blend").dispatch_over(gpu_.packets.runs);
        context.overlap_reflections();
        if (context.reflector) gpu_.blocks.upsample(context, target);  // in the longer of these two batches
        pass("probe_field/smooth").dispatch_over(gpu_.packets.runs);
        chain(context);
        if (!context.reflector) gpu_.blocks.upsample(context, target);
        context.overlap_reflections();
        gpu_.blocks.look_up_strays(pass("probe_field/gather_strays"), target);
        cache_.resolve(context);
    } else {
        chain(context);
        cache_.resolve(context);
        pass("probe_field/blend").dispatch_over(gpu_.packets.runs);
        context.overlap_reflections();
        pass("probe_field/smooth").dispatch_over(gpu_.packets.runs);
        context.overlap_reflections();
        gpu_.blocks.look_up(pass("probe_field/gather"));
        context.overlap_reflections();
        gpu_.blocks.upsample(context, target);
        gpu_.blocks.look_up_strays(pass("probe_field/gather_strays"), target);
    }
    cache_.report(graph);
    // Past half full, the tables' buckets start to overflow.
    graph.read_back(gpu_.census.current, [room = params_.slots / 2](const void* census, gpu::FrameStats& stats) {
        stats.pool_load =
            static_cast<float>(static_cast<const FieldCensus*>(census)->probes) / static_cast<float>(room);
    });
}

}  // namespace lambent::gi
