#pragma once

#include <bit>
#include <functional>

#include "core/options.hpp"
#include "render/technique.hpp"

namespace lambent::gi {

// The world-space cache of lit surfaces in which every real-time method's rays end. See README.md.
//
// In each frame a gather calls `begin`, `light`, `chain`, `resolve` and `report`. In step, it must read the cells after
// `resolve`; otherwise any time after `light` will do.
class SurfaceCache {
public:
    explicit SurfaceCache(Options& options);

    // The gather traces about `rays` in a frame, and never more than `max_rays`, which has half as many again for
    // a frame that serves two frames' requests. Both stay the same until `reset`.
    void begin(const render::FrameContext& context, uint rays, uint max_rays);
    // `gather_rays` records the passes that call visit_cache(). Without `trace_bounce`, the gather fills in each
    // CacheBounce::incoming between `chain` and `resolve`.
    void light(const render::FrameContext& context, const std::function<void()>& gather_rays, bool trace_bounce = true);
    void chain(const render::FrameContext& context) const;
    void resolve(const render::FrameContext& context) const;
    void report(gpu::Graph& graph) const;
    void draw_view(const render::FrameContext& context, const gpu::Image& target) const;
    void reset() { gpu_ = {}; }

    // Whether this frame lights the cells that it asks for. Otherwise it lights the last frame's, beside the gather's
    // rays rather than after them: a batch of rays takes as long as its slowest, so one is quicker than two.
    bool in_step() const { return in_step_; }
    // What cache.glsl declares.
    gpu::Bundle bundle() const;
    // The list that passes over this frame's samples are dispatched over.
    const gpu::Buffer& served() const { return gpu_.requests.previous; }

    // How many requests others than the gather may make in a frame.
    uint spare_requests() const { return walkers_ / 4; }

private:
    struct Crowding {
        float cell_area = 1.0f;  // over what the options ask for
        bool jammed = false;
    };
    struct Resources {
        gpu::Buffer params;
        gpu::Buffer keys;
        gpu::Buffer cells;
        gpu::Buffer directs;
        gpu::Buffer hits;
        gpu::Buffer bounces;
        gpu::History requests;  // `current` is being filled
        gpu::Buffer occupied;
        std::shared_ptr<Crowding> crowding;  // with the readbacks in flight
    };
    uint slots() const { return std::bit_ceil(*capacity_); }
    gpu::Pass pass(const render::FrameContext& context, std::string_view kernel) const;

    Option<uint> capacity_;
    Option<float> cone_;
    Option<float> detail_;
    Option<float> bounce_coarseness_;
    Option<float> refresh_;
    Option<float> continuation_;
    Option<float> window_;
    Option<uint> relays_;
    uint walkers_ = 0;
    bool in_step_ = true;
    bool trace_bounce_ = true;
    Resources gpu_;
};

}  // namespace lambent::gi
