#include "render/renderer.hpp"

#include <cmath>

#include "core/error.hpp"
#include "render/params.h"
#include "render/view.hpp"

namespace lambent::render {
namespace {

using scene::Change;

// The longer side of the picture behind which a still works out its bounced light.
constexpr uint draft_side = 320;

uvec2 draft_size(uvec2 size) {
    const uint longer = std::max(size.x, size.y);
    return longer <= draft_side ? size : (size * draft_side + longer - 1u) / longer;
}

Still::Route route_of(const Technique* technique) {
    if (!technique) return Still::Route::direct;
    return technique->product() == Technique::Product::picture ? Still::Route::path_traced : Still::Route::gathered;
}

}  // namespace

Renderer::Renderer(Options& options)
    : options_(options),
      aov_(options.add<uint>(
          {.name = "aov",
           .initial = AOV_COLOR,
           .choices = {"color", "direct", "indirect", "albedo", "normal", "depth", "error", "irradiance", "cache",
                       "irradiance_atlas", "occlusion_atlas", "clipmap", "audit"},
           .cosmetic = true,
           .help = "What the picture shows. Normals are in world space, and depth is metres along "
                   "the view axis; both are 0 on the sky, and not anti-aliased. From 'error' on, they are the "
                   "debugger's views."})),
      lambert_(options.add<bool>({.name = "material.lambert",
                                  .initial = false,
                                  .help = "Keep only base colour, alpha, emission and vertex normals, and show both "
                                          "sides of every surface."})),
      candidates_(options.add<uint>({.name = "direct.candidates",
                                     .initial = 4,
                                     .range = {1, 32},
                                     .presets = {{Preset::low, 2}, {Preset::high, 8}},
                                     .cosmetic = true,
                                     .help = "Lamps and emissive triangles weighed for each pixel's shadow ray."})),
      clock_(options),
      film_(options),
      still_(options),
      inspector_(options) {}

void Renderer::release() {
    if (technique_) technique_->reset();
    if (truth_) truth_->reset();
    inspector_.release();
    overlay_ = {};
    film_.release();
    scene_ = {};
    targets_ = {};
    frame_block_.reset();
    ray_counters_ = {};
}

void Renderer::update_scene(gpu::Graph& graph, const scene::Scene& scene, const glm::dvec3& focus) {
    change_ = std::max(change_, scene_.update(graph, scene, focus, *lambert_));
}

void Renderer::record_rays(gpu::Graph& graph, const scene::Scene& scene, const lmb_ray_batch& batch) {
    update_scene(graph, scene, {batch.origin[0], batch.origin[1], batch.origin[2]});
    if (batch.count > 0) trace_batch(graph, scene_, batch);
}

void Renderer::request_audit(const Method& method) {
    require(route_of(method.technique) == Still::Route::gathered, "the method '{}' has no probes to audit",
            method.name);
    require(*aov_ == AOV_AUDIT, "an audit needs the option aov to be 'audit'");
    inspector_.request_audit();
}

// What the kernels that make light are asked for.
uint Renderer::lit_aov() const {
    return *aov_ == AOV_ERROR ? AOV_COLOR : *aov_;
}

// The technique that this frame runs, which is none if the output does not show its work.
Technique* Renderer::select(const Method& method) {
    const uint aov = lit_aov();
    const bool own_view =
        route_of(method.technique) == Still::Route::path_traced ? aov == AOV_DIRECT : aov >= AOV_IRRADIANCE;
    Technique* technique = aov == AOV_COLOR || aov == AOV_INDIRECT || own_view ? method.technique : nullptr;
    truth_ = &method.truth;
    const uint64_t revision = options_.lighting_revision();
    if (std::exchange(seen_lighting_options_, revision) != revision || technique != technique_) {
        change_ = Change::everything;
    }
    if (change_ == Change::everything) {
        if (technique_) technique_->reset();
        truth_->reset();
    }
    return technique_ = technique;
}

// Decides what of the past still holds, and fills in frame_.
void Renderer::advance_frame(const lmb_frame& request, Still::Route route) {
    const uvec2 size(request.output.extent.width, request.output.extent.height);
    const View view = make_view(request.camera, size, scene_.origin());
    const bool reset = change_ == Change::everything;
    const bool new_picture = reset || size != output_size_ || *aov_ != seen_aov_;
    const bool changed = new_picture || change_ != Change::none || !(view == frame_.view);
    output_size_ = size;
    seen_aov_ = *aov_;

    if (reset) {
        frame_.index = 0;
        clock_.restart();
    }
    if (change_ != Change::none) clock_.lighting_changed();
    if (request.still && (changed || !in_still_)) still_.restart(route);
    in_still_ = request.still;
    if (in_still_) still_.step();
    if (in_still_ && still_.phase() == Still::Phase::spread) clock_.restart();
    clock_.advance(in_still_ ? 1.0f / 60.0f : request.delta_time);

    // A mean across an edge is no surface's value.
    const bool sharp = *aov_ == AOV_NORMAL || *aov_ == AOV_DEPTH || *aov_ > AOV_IRRADIANCE;
    const bool path_traced = route == Still::Route::path_traced || *aov_ == AOV_ERROR;
    const bool restart = new_picture || sharp || (in_still_ && still_.phase_begins()) || (changed && path_traced);
    if (changed) film_.disturb();
    if (restart || drafting()) film_.restart();
    // A path tracer in motion restarts on every frame, but should not freeze its noise.
    frame_.sample_index = restart && (new_picture || sharp || in_still_) ? 0 : frame_.sample_index + 1;
    frame_.previous_view = std::exchange(frame_.view, view);
    frame_.size = drafting() ? draft_size(size) : size;
    frame_.inspected = inspector_.begin(drafting() ? uvec2(0) : size, changed);
    frame_.jitter = jitter(frame_.sample_index);
    frame_.clock = clock_.ticks();
    ++frame_.index;
}

gpu::Bundle Renderer::prepare_inputs(gpu::Graph& graph) {
    if (targets_.size != frame_.size) {
        const auto image = [&](VkFormat format) { return graph.image({format, frame_.size}); };
        targets_ = {};
        targets_ = {frame_.size,
                    image(VK_FORMAT_R32_SFLOAT),
                    image(VK_FORMAT_R32_UINT),
                    image(radiance_format),
                    image(radiance_format),
                    image(radiance_format)};
    }
    graph.assign(frame_block_, std::vector{frame_});
    ray_counters_.clear(graph);
    gpu::Bundle inputs = scene_.bundle();
    inputs.add({{"frame", frame_block_},
                {"ray_count", ray_counters_.lane(0), true},
                {"exposure", film_.exposure(graph)},
                {"depth", targets_.depth},
                {"normal", targets_.normal}});
    inputs.constants.emplace_back("AOV", lit_aov());
    return inputs;
}

void Renderer::run(const FrameContext& context, Technique& technique, const gpu::Image& target) {
    context.graph.charge(gpu::Account::gi);
    if (!target) targets_.irradiance = context.graph.image({radiance_format, frame_.size});
    technique.record(context, target);
    context.graph.charge(gpu::Account::base);
    ray_counters_.report(context.graph);
}

void Renderer::trace_camera_rays(const FrameContext& context, bool sky_light) const {
    context.graph.compute("render/camera")
        .use(context.inputs)
        .write("out_depth", targets_.depth)
        .write("out_normal", targets_.normal)
        .write("out_reflectance", targets_.reflectance)
        .write("out_direct", targets_.direct)
        .params(CameraParams{.aov = context.aov, .sky_light = sky_light, .candidates = *candidates_})
        .dispatch(frame_.size);
}

void Renderer::shade(const FrameContext& context, Technique* gather) {
    trace_camera_rays(context, gather != nullptr);
    if (gather) run(context, *gather, targets_.irradiance);
    const gpu::Image& irradiance = gather ? targets_.irradiance : targets_.direct;  // unread without a gather
    if (gather && context.aov > AOV_IRRADIANCE) {
        // The view overwrites the irradiance, so the debugger reads it first.
        if (frame_.inspected.x >= 0) inspector_.record_pixel(context, irradiance, true);
        if (!drafting()) gather->draw_view(context, irradiance);
    }
    context.graph.compute("render/compose")
        .use(context.inputs)
        .use({.constants = {{"HAS_GATHER", gather != nullptr}}})
        .read("reflectance", targets_.reflectance)
        .read("direct", targets_.direct)
        .read("irradiance", irradiance)
        .write("out_color", targets_.color)
        .dispatch(frame_.size);
}

// These passes have few threads and long waits, which are hidden by running them beside the film's.
void Renderer::inspect(const FrameContext& context, Technique* gather) {
    if (frame_.inspected.x >= 0 && !(gather && context.aov > AOV_IRRADIANCE)) {
        inspector_.record_pixel(context, gather ? targets_.irradiance : targets_.direct, gather != nullptr);
    }
    if (gather) gather->inspect(context);
    inspector_.draw_marker(context);
}

// Pairs the picture with a path-traced sample, in an image that has served its turn.
const gpu::Image& Renderer::compare(const FrameContext& context, const Method& method) {
    if (!targets_.truth) targets_.truth = context.graph.image({radiance_format, frame_.size});
    method.truth.record(context, targets_.truth);
    context.graph.compute("render/compare")
        .use(context.inputs)
        .read("color", targets_.color)
        .read("truth", targets_.truth)
        .write("out_pair", targets_.reflectance)
        .dispatch(frame_.size);
    return targets_.reflectance;
}

void Renderer::record(gpu::Graph& graph, const scene::Scene& scene, const Method& method, const lmb_frame& request) {
    update_scene(graph, scene, position_of(request.camera));
    Technique* technique = select(method);
    const Still::Route route = route_of(technique);
    advance_frame(request, route);
    if (route != Still::Route::gathered) targets_.irradiance.reset();
    overlay_.begin(frame_.size, frame_.inspected.x >= 0 ? inspector_.panel(scene) : "");

    const gpu::Bundle inputs = prepare_inputs(graph);
    const bool spreading = in_still_ && still_.phase() == Still::Phase::spread;
    const FrameContext context{
        graph,     inputs,   ray_counters_, overlay_, inspector_, frame_, std::exchange(change_, Change::none),
        lit_aov(), spreading};
    const bool path_traced = route == Still::Route::path_traced;
    // The debugger needs a G-buffer, which the path tracer does not make.
    if (!path_traced || frame_.inspected.x >= 0) shade(context, path_traced ? nullptr : technique);
    if (path_traced) run(context, *technique, targets_.color);

    const bool comparing = *aov_ == AOV_ERROR && !drafting();
    film_.accumulate(context, comparing ? compare(context, method) : targets_.color,
                     in_still_ || path_traced ? Film::Average::all : Film::Average::recent);
    if (!drafting()) inspect(context, path_traced ? nullptr : technique);
    const gpu::Buffer& exposure = film_.meter(context, in_still_ ? INFINITY : request.delta_time);
    if (spreading) {
        graph.read_back(exposure, [readings = still_.readings()](const void* data, gpu::FrameStats&) {
            readings->push_back(static_cast<const Exposure*>(data)->metered);
        });
    }
    overlay_.draw(graph, inputs);
    overlay_.paint(graph, inputs, film_.present(graph, request.output, *aov_));
    inspector_.read_back(context, method, scene_.origin());
}

}  // namespace lambent::render
