#pragma once

#include <lambent/embed.h>

#include "gi/surface_cache/surface_cache.hpp"

namespace lambent::gi {

// Probes about the camera that give a host the light at any point. See README.md.
class LightVolume : public render::SideWork {
public:
    // It takes only its options from `cache`.
    LightVolume(Options& options, const SurfaceCache& cache);

    // Does nothing unless it is enabled.
    void record(const render::FrameContext& context, const glm::dvec3& origin, bool indirect) override;
    // For the next `record`.
    void ask(const lmb_point_batch& batch) { batches_.push_back(batch); }
    void require_enabled() const;
    VkDescriptorBufferInfo descriptor() const;
    // Frees everything on the GPU, and forgets what was asked.
    void release();

private:
    struct Shape {
        float spacing_m = 0.0f;
        uint side = 0;
        uint cascades = 0;
        uint rays = 0;
        bool operator==(const Shape&) const = default;
    };

    void update(const render::FrameContext& context, bool indirect);

    Option<bool> enabled_;
    Option<float> spacing_m_;
    Option<uint> side_;
    Option<uint> cascades_;
    Option<uint> ray_budget_;
    SurfaceCache cache_;
    Shape shape_;
    uint changed_frame_ = 0;  // the latest in which the scene did
    gpu::Buffer volume_;
    gpu::Buffer rays_;
    std::vector<lmb_point_batch> batches_;
};

}  // namespace lambent::gi
