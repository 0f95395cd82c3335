#pragma once

#include <bit>

#include "core/options.hpp"
#include "render/technique.hpp"

namespace lambent::gi {

// The world-space cache of lit surfaces in which every real-time method's rays end. See README.md.
//
// In each frame a gather calls `begin`, traces its rays into visit_cache(), calls `light` and `resolve`, and then
// reads the cells.
class SurfaceCache {
public:
    explicit SurfaceCache(Options& options);

    // The gather traces about `rays` in a frame, and never more than `max_rays`. Both stay the same until `reset`.
    void begin(const render::FrameContext& context, uint rays, uint max_rays);
    // Without `trace_bounce`, the gather fills in each CacheBounce::incoming before it calls `resolve`.
    void light(const render::FrameContext& context, bool trace_bounce);
    void resolve(const render::FrameContext& context) const;
    void draw_view(const render::FrameContext& context, const gpu::Image& target) const;
    void reset() { gpu_ = {}; }

    // What cache.glsl declares.
    gpu::Bundle bundle() const;
    // The list that passes over this frame's samples are dispatched over.
    const gpu::Buffer& served() const { return gpu_.requests.previous; }

    // How many requests others than the gather may make in a frame, after `resolve`.
    uint spare_requests() const { return walkers_ / 4; }

private:
    struct Crowding {
        float cell_area = 1.0f;  // over what the options ask for
    };
    struct Resources {
        gpu::Buffer params;
        gpu::Buffer keys;
        gpu::Buffer cells;
        gpu::Buffer directs;
        gpu::Buffer bounces;
        gpu::History requests;  // `current` is being filled
        gpu::Buffer occupied;
        std::shared_ptr<Crowding> crowding;  // with the readbacks in flight
    };
    uint slots() const { return std::bit_ceil(*capacity_); }
    void report(gpu::Graph& graph) const;

    Option<uint> capacity_;
    Option<float> cone_;
    Option<float> detail_;
    Option<float> bounce_coarseness_;
    Option<float> refresh_;
    Option<float> continuation_;
    Option<float> window_;
    Option<uint> relays_;
    uint walkers_ = 0;
    Resources gpu_;
};

}  // namespace lambent::gi
