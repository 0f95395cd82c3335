#pragma once

#include "render/film.hpp"
#include "render/history.hpp"
#include "render/still.hpp"
#include "render/technique.hpp"

namespace lambent::render {

// One frame, start to finish: scene upload, camera rays, a technique, and the film.
class Renderer {
public:
    explicit Renderer(Options& options);

    // `technique` is null for direct light alone.
    void record(gpu::Graph& graph, const scene::Scene& scene, Technique* technique, const lmb_frame& request);
    void record_rays(gpu::Graph& graph, const scene::Scene& scene, const lmb_ray_batch& batch);
    float still_progress() const { return in_still_ ? still_.progress() : 0.0f; }
    // Frees everything on the GPU. The next frame starts from nothing.
    void release();

private:
    struct Targets {
        uvec2 size{0};
        gpu::Image depth;
        gpu::Image normal;
        gpu::Image reflectance;
        gpu::Image direct;
        gpu::Image color;
        gpu::Image irradiance;  // only while a gather runs
    };

    void update_scene(gpu::Graph& graph, const scene::Scene& scene, const glm::dvec3& focus);
    Technique* select(Technique* technique);
    void advance_frame(const lmb_frame& request, Still::Route route);
    gpu::Bundle prepare_inputs(gpu::Graph& graph);
    void shade(const FrameContext& context, Technique* gather);
    void run(const FrameContext& context, Technique& technique, const gpu::Image& target);

    const Options& options_;
    Option<uint> aov_;
    Option<bool> lambert_;
    Option<uint> candidates_;
    HistoryClock clock_;
    Film film_;
    Still still_;

    scene::GpuScene scene_;
    scene::Change change_ = scene::Change::everything;  // since the last frame
    uint64_t seen_lighting_options_ = 0;
    uint seen_aov_ = 0;
    uvec2 output_size_{0};
    bool in_still_ = false;
    Technique* technique_ = nullptr;
    Frame frame_{};
    Targets targets_;
    gpu::Buffer frame_block_;
    RayCounters ray_counters_;
};

}  // namespace lambent::render
