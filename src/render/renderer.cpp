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

Renderer::Renderer(Options& options, scene::GpuScene& scene)
    : options_(options),
      aov_(options.add<uint>(
          {.name = "aov",
           .initial = AOV_COLOR,
           .choices = {"color", "direct", "indirect", "albedo", "normal", "depth", "rim", "error", "irradiance",
                       "cache", "irradiance_atlas", "occlusion_atlas", "clipmap", "audit"},
           .cosmetic = true,
           .help = "What the picture shows. Normals are in world space, and depth is metres along "
                   "the view axis; both are 0 on the sky, and not anti-aliased. 'rim' is the toon rim light alone. "
                   "From 'error' on, they are the "
                   "debugger's views."})),
      scene_(options, scene),
      depth_tolerance_(options.add<float>(
          {.name = "gather.depth_tolerance",
           .initial = 0.001f,
           .range = {0.0f, 0.1f},
           .help = "How far the G-buffer's depth may lie behind the traced geometry, as a fraction of it."})),
      shading_(options),
      toon_(options),
      clock_(options),
      film_(options),
      still_(options),
      inspector_(options) {}

void Renderer::release() {
    if (technique_) technique_->reset();
    if (reflector_) reflector_->reset();
    if (truth_) truth_->reset();
    inspector_.release();
    overlay_ = {};
    shading_.release();
    toon_.release();
    importer_.release();
    exporter_.release();
    clock_.release();
    film_.release();
    scene_.release();
    targets_ = {};
    frame_block_.reset();
    ray_counters_ = {};
}

void Renderer::update_scene(gpu::Graph& graph, const glm::dvec3& focus) {
    change_ = std::max(change_, scene_.update(graph, focus));
}

void Renderer::record_rays(gpu::Graph& graph, const lmb_ray_batch& batch) {
    change_ = std::max(change_, scene_.update(graph, {batch.origin[0], batch.origin[1], batch.origin[2]}, false));
    if (batch.count > 0) trace_batch(graph, scene_, batch);
}

void Renderer::request_audit(const Method& method) {
    require(method.technique && method.technique->has_probes(), "the method '{}' has no probes to audit", method.name);
    require(*aov_ == AOV_AUDIT, "an audit needs the option aov to be 'audit'");
    inspector_.request_audit();
}

// What the kernels that make light are asked for.
uint Renderer::lit_aov() const {
    return *aov_ == AOV_ERROR ? AOV_COLOR : *aov_;
}

// The technique that this frame runs, which is none if the output does not show its work.
Technique* Renderer::select(const Method& method, const HostFrame* host) {
    const uint aov = lit_aov();
    const bool own_view =
        route_of(method.technique) == Still::Route::path_traced ? aov == AOV_DIRECT : aov >= AOV_IRRADIANCE;
    const bool exported = host && host->wants_light() && route_of(method.technique) == Still::Route::gathered;
    Technique* technique = aov == AOV_COLOR || aov == AOV_INDIRECT || own_view || exported ? method.technique : nullptr;
    truth_ = &method.truth;
    const uint64_t revision = options_.lighting_revision();
    if (std::exchange(seen_lighting_options_, revision) != revision || technique != technique_) {
        change_ = Change::everything;
    }
    if (change_ == Change::everything) {
        if (technique_) technique_->reset();
        if (reflector_) reflector_->reset();
        truth_->reset();
        targets_.irradiance.reset();  // which a gather may read in the next frame
    }
    reflector_ = method.reflector;
    return technique_ = technique;
}

// Decides what of the past still holds, and fills in frame_. Returns whether the scene or the view has changed.
bool Renderer::advance_frame(gpu::Graph& graph, const lmb_frame& request, const HostFrame* host, Still::Route route) {
    const uvec2 size(request.output.extent.width, request.output.extent.height);
    const View view = host ? host->projection.view(scene_.origin()) : make_view(request.camera, size, scene_.origin());
    const bool reset = change_ == Change::everything;
    const vec3 last_grid_origin = std::exchange(frame_.grid_origin, scene_.grid_origin());
    frame_.shift = reset ? vec3(0.0f) : last_grid_origin - frame_.grid_origin;
    frame_.view.position += frame_.shift;
    const bool cut = std::exchange(cut_, false);
    const bool new_picture =
        reset || cut || frame_.rasterised != (host != nullptr) || size != output_size_ || *aov_ != seen_aov_;
    const bool changed = new_picture || change_ != Change::none || toon_.restyled() || !(view == frame_.view);
    output_size_ = size;
    seen_aov_ = *aov_;

    if (reset) frame_.index = 0;
    if (reset || cut) clock_.restart();
    if (change_ != Change::none) clock_.lighting_changed();
    if (request.still && (changed || !in_still_)) still_.restart(route, size, graph.device().is_cpu());
    in_still_ = request.still;
    if (in_still_) still_.step();
    if (spreading()) clock_.restart();
    const float delta_s = in_still_ ? 1.0f / 60.0f : request.delta_time;
    clock_.tick(graph, delta_s);

    // A mean across an edge is no surface's value.
    const bool sharp = *aov_ == AOV_NORMAL || *aov_ == AOV_DEPTH || *aov_ > AOV_IRRADIANCE;
    const bool path_traced = route == Still::Route::path_traced || *aov_ == AOV_ERROR;
    const bool restart = new_picture || sharp || (in_still_ && still_.phase_begins()) || (changed && path_traced);
    if (changed || host) film_.disturb();  // a host's G-buffer may change though its scene does not
    if (restart || drafting()) film_.restart();
    // A path tracer in motion restarts on every frame, but should not freeze its noise. Nor should a host's outputs.
    frame_.sample_index = restart && (new_picture || (sharp && !host) || in_still_) ? 0 : frame_.sample_index + 1;
    frame_.previous_view = std::exchange(frame_.view, view);
    const uvec2 last_size = std::exchange(frame_.size, drafting() ? draft_size(size) : size);
    frame_.continued = last_size == frame_.size && !new_picture;
    frame_.inspected = inspector_.begin(drafting() ? uvec2(0) : size, changed);
    frame_.jitter = host ? 0.5f - host->jitter : jitter(frame_.sample_index);
    frame_.rasterised = host != nullptr;
    frame_.depth_tolerance = *depth_tolerance_;
    frame_.microseconds += static_cast<uint>(std::min(delta_s, 1000.0f) * 1e6f);
    frame_.watchful = clock_.watchful();
    ++frame_.index;
    return changed;
}

gpu::Bundle Renderer::prepare_inputs(gpu::Graph& graph, const HostFrame* host) {
    if (targets_.size != frame_.size) targets_ = {frame_.size, graph.image({radiance_format, frame_.size})};
    graph.assign(frame_block_, std::vector{frame_});
    ray_counters_.clear(graph);
    gpu::Bundle inputs = scene_.bundle();
    inputs.add(
        {{"frame", frame_block_}, {"ray_count", ray_counters_.lane(0), true}, {"exposure", film_.exposure(graph)}});
    shading_.begin(graph, frame_.size, inputs);
    toon_.begin(graph, frame_.size, inputs);
    if (host) importer_.begin(graph, *host, inputs);
    clock_.add_to(inputs);
    inputs.constants.emplace_back("SHARES_JITTER", toon_.active() || cuts_out_sky());
    inputs.constants.emplace_back("AOV", lit_aov());
    return inputs;
}

void Renderer::trace_paths(const FrameContext& context, Technique& technique) const {
    context.graph.charge(gpu::Account::gi);
    technique.record(context, targets_.color);
    context.graph.charge(gpu::Account::base);
}

void Renderer::shade(const FrameContext& context, const scene::Scene& scene, const Method& method, Technique* gather) {
    const HostFrame* host = context.host;
    const bool glossy =
        host ? host->desc.roughness.image.image != VK_NULL_HANDLE : context.inputs.constant("HAS_GLOSS");
    const bool shown = context.aov <= AOV_INDIRECT && (!host || host->wants_picture());
    const bool reflect = gather && reflector_ && glossy && (shown || (host && host->desc.reflections.image));
    shading_.trace(context, scene, gather != nullptr, reflect);
    gpu::Image reflections;
    if (gather) {
        context.graph.charge(gpu::Account::gi);
        if (!targets_.irradiance) targets_.irradiance = context.graph.image({radiance_format, frame_.size});
        if (reflect) reflector_->prepare(context);
        FrameContext gathering = context;
        gathering.reflector = reflect ? reflector_ : nullptr;
        gather->record(gathering, targets_.irradiance);
        if (reflect) reflections = reflector_->finish(context);
        context.graph.charge(gpu::Account::base);
    }
    if (host && route_of(method.technique) != Still::Route::path_traced)
        exporter_.record(context, scene, targets_.irradiance, reflections);
    if (gather && context.aov > AOV_IRRADIANCE) {
        // The view overwrites the irradiance, so the debugger reads it first.
        if (frame_.inspected.x >= 0) inspector_.record_pixel(context, targets_.irradiance, true);
        if (!drafting()) gather->draw_view(context, targets_.irradiance);
    }
    if (host && !host->wants_picture()) return;
    // A gather may have run only for the host's sake.
    const bool gathered = context.aov != AOV_DIRECT && context.aov != AOV_RIM;
    shading_.compose(context, gathered ? targets_.irradiance : nullptr, reflections, targets_.color);
    if (reflect && shown && context.inputs.constant("HAS_PANES")) {
        context.graph.charge(gpu::Account::gi);
        reflector_->add_panes(context, targets_.irradiance, targets_.color);
        context.graph.charge(gpu::Account::base);
    }
}

// What replaces or covers the method's light: a transparent background, and toon shading.
void Renderer::draw_over(const FrameContext& context, bool path_traced) {
    const bool gathers = path_traced && toon_.active() && context.aov != AOV_DIRECT;
    if (gathers && !targets_.toon_irradiance)
        targets_.toon_irradiance = context.graph.image({radiance_format, frame_.size});
    if (gathers) truth_->gather_toon(context, targets_.toon_irradiance);
    const gpu::Image& matte = film_.cut_out_sky(context, targets_.color, cuts_out_sky());
    toon_.draw(context, gathers ? targets_.toon_irradiance : targets_.irradiance, targets_.color, matte, in_still_);
}

// These passes have few threads and long waits, which are hidden by starting them just ahead of the film's.
void Renderer::inspect(const FrameContext& context, Technique* gather) {
    context.graph.start_batch();
    if (!gather || context.aov <= AOV_IRRADIANCE) {
        inspector_.record_pixel(context, gather ? targets_.irradiance : targets_.color, gather != nullptr);
    }
    if (gather) gather->explain(context);
}

// Pairs the picture with a path-traced sample.
const gpu::Image& Renderer::compare(const FrameContext& context, const Method& method) {
    for (gpu::Image* image : {&targets_.truth, &targets_.pair}) {
        if (!*image) *image = context.graph.image({radiance_format, frame_.size});
    }
    method.truth.record(context, targets_.truth);
    context.graph.compute("render/compare")
        .use(context.inputs)
        .read("color", targets_.color)
        .read("truth", targets_.truth)
        .write("out_pair", targets_.pair)
        .dispatch(frame_.size);
    return targets_.pair;
}

// From this frame's colours to the host's picture.
void Renderer::develop(const FrameContext& context, const Method& method, const lmb_frame& request) {
    gpu::Graph& graph = context.graph;
    const bool path_traced = route_of(technique_) == Still::Route::path_traced;
    const bool comparing = *aov_ == AOV_ERROR && !drafting();
    film_.accumulate(context, comparing ? compare(context, method) : targets_.color,
                     in_still_ || path_traced ? Film::Average::all : Film::Average::recent);
    if (technique_ && !drafting()) technique_->draw_overlay(context);
    inspector_.draw_marker(context);
    const gpu::Buffer& exposure = film_.meter(context, in_still_ ? INFINITY : request.delta_time);
    if (spreading()) {
        graph.read_back(exposure, [readings = still_.readings()](const void* data, gpu::FrameStats&) {
            readings->push_back(static_cast<const Exposure*>(data)->metered);
        });
    }
    const float pre_exposure = context.host && shows_light() ? context.host->pre_exposure : 1.0f;
    overlay_.draw(graph, context.inputs);
    overlay_.paint(graph, context.inputs, film_.present(graph, request.output, *aov_, pre_exposure));
}

void Renderer::record(gpu::Graph& graph, const scene::Scene& scene, const Method& method, const lmb_frame& request,
                      const HostFrame* host) {
    update_scene(graph, host ? host->projection.position() : position_of(request.camera));
    change_ = std::max(change_, toon_.update(graph, scene, shows_light() && !scene_.lambert() && !host));
    Technique* technique = select(method, host);
    const Still::Route route = route_of(technique);
    const bool changed = advance_frame(graph, request, host, route);
    if (route != Still::Route::gathered) targets_.irradiance.reset();
    overlay_.begin(frame_.size, frame_.inspected.x >= 0 ? inspector_.panel(scene) : "");

    const gpu::Bundle inputs = prepare_inputs(graph, host);
    const bool jumped = cuts_.step(frame_.previous_view, frame_.view);
    const FrameContext context{graph,
                               inputs,
                               ray_counters_,
                               overlay_,
                               inspector_,
                               frame_,
                               std::exchange(change_, Change::none),
                               lit_aov(),
                               spreading() || clock_.urgent(),
                               jumped,
                               jumped || !frame_.continued,
                               host};
    const bool path_traced = route == Still::Route::path_traced;
    Technique* gather = path_traced ? nullptr : technique;
    const bool wants_picture = !host || host->wants_picture();
    method.side_work.record(context, scene_.origin(), method.technique != nullptr);
    toon_.prepare(context, scene, method.technique != nullptr);
    // These need a G-buffer, which the path tracer does not make.
    if (!path_traced || host || frame_.inspected.x >= 0 || toon_.active() || cuts_out_sky())
        shade(context, scene, method, gather);
    if (path_traced && wants_picture) trace_paths(context, *technique);
    if (host && route_of(method.technique) == Still::Route::path_traced)
        exporter_.record(context, method.truth, changed);
    if (wants_picture) draw_over(context, path_traced);
    if (host) exporter_.record_rim(context, scene, toon_.rim(), targets_.color);

    if (frame_.inspected.x >= 0) inspect(context, gather);
    if (wants_picture) develop(context, method, request);
    if (technique) ray_counters_.report(graph);
    inspector_.read_back(context, method, scene_.origin());
}

}  // namespace lambent::render
