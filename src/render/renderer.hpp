#pragma once

#include "render/film.hpp"
#include "render/history/history.hpp"
#include "render/host/exporter.hpp"
#include "render/host/importer.hpp"
#include "render/inspect/inspector.hpp"
#include "render/overlay/overlay.hpp"
#include "render/shading.hpp"
#include "render/still.hpp"
#include "render/technique.hpp"
#include "render/toon/toon.hpp"
#include "render/view.hpp"
#include "scene/scene_view.hpp"

namespace lambent::render {

// One frame, start to finish: scene upload, camera rays, a technique, and the film.
class Renderer {
public:
    Renderer(Options& options, scene::GpuScene& scene);

    // With a `host`, its G-buffer and its camera replace the request's camera and camera rays.
    void record(gpu::Graph& graph, const scene::Scene& scene, const Method& method, const lmb_frame& request,
                const HostFrame* host = nullptr);
    // The next frame does not continue the last.
    void cut() { cut_ = true; }
    void record_rays(gpu::Graph& graph, const lmb_ray_batch& batch);
    float still_progress() const { return in_still_ ? still_.progress() : 0.0f; }
    Inspector& inspector() { return inspector_; }
    const Toon& toon() const { return toon_; }
    void request_audit(const Method& method);
    // Frees everything on the GPU. The next frame starts from nothing.
    void release();

private:
    struct Targets {
        uvec2 size{0};
        gpu::Image color;
        gpu::Image irradiance;  // only while a gather runs
        gpu::Image truth;       // only for the error view, like the next
        gpu::Image pair;
        gpu::Image toon_irradiance;  // only for the path tracer
    };

    void update_scene(gpu::Graph& graph, const glm::dvec3& focus);
    uint lit_aov() const;
    Technique* select(const Method& method, const HostFrame* host);
    bool spreading() const { return in_still_ && still_.phase() == Still::Phase::spread; }
    bool drafting() const { return in_still_ && still_.phase() != Still::Phase::pixels; }
    bool advance_frame(gpu::Graph& graph, const lmb_frame& request, const HostFrame* host, Still::Route route);
    gpu::Bundle prepare_inputs(gpu::Graph& graph, const HostFrame* host);
    void shade(const FrameContext& context, const scene::Scene& scene, const Method& method, Technique* gather);
    bool shows_light() const { return *aov_ <= AOV_INDIRECT || *aov_ == AOV_RIM; }
    bool cuts_out_sky() const { return film_.transparent() && shows_light(); }
    void draw_over(const FrameContext& context, bool path_traced);
    void inspect(const FrameContext& context, Technique* gather);
    void develop(const FrameContext& context, const Method& method, const lmb_frame& request);
    const gpu::Image& compare(const FrameContext& context, const Method& method);
    void trace_paths(const FrameContext& context, Technique& technique) const;

    const Options& options_;
    Option<uint> aov_;
    scene::SceneView scene_;
    Option<float> depth_tolerance_;
    Shading shading_;
    Toon toon_;
    HostImporter importer_;
    HostExporter exporter_;
    HistoryClock clock_;
    Film film_;
    CutDetector cuts_;
    Still still_;
    Inspector inspector_;
    Overlay overlay_;

    scene::Change change_ = scene::Change::everything;  // since the last frame
    uint64_t seen_lighting_options_ = 0;
    uint seen_aov_ = 0;
    uvec2 output_size_{0};
    bool in_still_ = false;
    bool cut_ = false;
    Technique* technique_ = nullptr;
    Reflector* reflector_ = nullptr;
    Truth* truth_ = nullptr;
    Frame frame_{};
    Targets targets_;
    gpu::Buffer frame_block_;
    RayCounters ray_counters_;
};

}  // namespace lambent::render
