#include "gi/probe_field/probe_field.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "render/inspect/inspector.hpp"
#include "render/params.h"

namespace lambent::gi {
namespace {

// Shares are rounded at random, so a frame may go a few standard deviations over its budget. The lists have room for
// half as much again: when shares shift, the rounding is no longer independent of them, and thread order would pick the
// losers.
uint usual_packets(const ProbeFieldOptions& options) {
    const uint packets = *options.rays / *options.packet_rays + 1;
    return packets + static_cast<uint>(6.0 * std::sqrt(packets));
}

}  // namespace

void ProbeField::reset() {
    gpu_ = {};
    debug_.reset();
    cache_.reset();
}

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
    const uint turn = frame.index % (side * side);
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
            .rays = *options_.rays,
            .packet_rays = *options_.packet_rays,
            .max_packets = usual_packets(options_) * 3 / 2,
            .downsample = side,
            .phase = {turn % side, (turn + turn / side) % side}};
}

void ProbeField::allocate(gpu::Graph& graph, const FieldParams& params) {
    const size_t slots = params.slots;
    const uint irradiance_side = *options_.irradiance_side;
    const uint occlusion_side = *options_.occlusion_side;
    gpu_.marked = graph.list<uint>(slots);
    gpu_.packets = graph.list<ProbePacket>(params.max_packets);
    gpu_.updated = graph.list<uint>(params.max_packets);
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
                      {"probe_rays", graph.buffer<ProbeRay>(size_t{params.max_packets} * params.packet_rays), true},
                      {"marked", gpu_.marked, true},
                      {"packet_list", gpu_.packets, true},
                      {"updated", gpu_.updated, true}},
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
        .use(cache_.bundle())
        .params(make_params(context));
}

void ProbeField::record(const render::FrameContext& context, const gpu::Image& target) {
    gpu::Graph& graph = context.graph;
    const FieldParams params = make_params(context);
    const uvec2 blocks = (context.frame.size + params.downsample - 1u) / params.downsample;
    if (!gpu_.marked) allocate(graph, params);
    if (!gpu_.blocks || gpu_.blocks->shape.size != blocks)
        gpu_.blocks = graph.image({VK_FORMAT_R32G32B32A32_UINT, blocks});
    const uint strays = std::min(context.frame.size.x * context.frame.size.y, MAX_STRAYS);
    if (std::exchange(gpu_.stray_capacity, strays) != strays) gpu_.strays = graph.list<uint>(strays);
    graph.clear_list(gpu_.strays);
    gpu_.census.advance();
    graph.clear(gpu_.census.current);
    graph.clear_list(gpu_.packets);
    graph.clear_list(gpu_.updated);
    cache_.begin(context, usual_packets(options_) * params.packet_rays, params.max_packets * params.packet_rays);

    const auto pass = [&](std::string_view kernel) { return this->pass(context, kernel); };

    // Which probes are needed, and where they stand.
    pass("probe_field/mark").dispatch(blocks);
    pass("probe_field/allocate").dispatch_over(gpu_.marked);
    pass("probe_field/place").dispatch_over(gpu_.marked);

    // Their light.
    pass("probe_field/census").dispatch(params.slots);
    pass("probe_field/schedule").dispatch(params.slots);
    pass("probe_field/trace").dispatch_over(gpu_.packets);
    cache_.light(context, *options_.bounce == ProbeFieldOptions::Bounce::paths);
    // Here, its few slow rays overlap the cache's.
    pass("probe_field/link").write("ray_count", context.ray_counters.lane(2)).dispatch_over(gpu_.marked);
    graph.clear_list(gpu_.marked);
    if (*options_.bounce == ProbeFieldOptions::Bounce::probes) {
        pass("probe_field/mark_hits").dispatch_over(cache_.served());
        pass("probe_field/bounce").dispatch_over(cache_.served());
    }
    cache_.resolve(context);
    pass("probe_field/blend").dispatch_over(gpu_.updated);
    pass("probe_field/smooth").dispatch_over(gpu_.updated);

    // The pixels' light.
    pass("probe_field/gather").write("out_blocks", gpu_.blocks).dispatch(blocks);
    pass("probe_field/upsample")
        .read("blocks", gpu_.blocks)
        .write("strays", gpu_.strays)
        .write("out_irradiance", target)
        .dispatch(context.frame.size);
    pass("probe_field/gather_strays")
        .read("strays", gpu_.strays)
        .read("blocks", gpu_.blocks)
        .write("out_irradiance", target)
        .dispatch_over(gpu_.strays);
}

void ProbeField::draw_view(const render::FrameContext& context, const gpu::Image& target) {
    ProbeDebug::draw_view(
        context, [&](std::string_view kernel) { return pass(context, kernel); }, target);
}

void ProbeField::explain(const render::FrameContext& context) {
    pass(context, "probe_debug/explain").write("lookup_record", context.inspector.lookup(context.graph)).dispatch(1);
}

void ProbeField::draw_overlay(const render::FrameContext& context) {
    debug_.draw_overlay(
        context, [&](std::string_view kernel) { return pass(context, kernel); }, make_params(context).slots);
}

}  // namespace lambent::gi
