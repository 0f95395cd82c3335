#pragma once

#include <bit>
#include <functional>

#include "core/options.hpp"
#include "render/technique.hpp"

namespace lambent::gi {

// The world-space cache of lit surfaces in which every real-time method's rays end. See README.md.
//
// In each frame a gather calls `begin`, traces its rays into visit_cache(), calls `update`, and reads the cells.
class SurfaceCache {
public:
    explicit SurfaceCache(Options& options);

    // `max_rays` is the most that the gather traces in a frame, and stays the same until `reset`.
    void begin(const render::FrameContext& context, uint max_rays);
    // If given, `find_bounce` fills in CacheSample::incoming, in place of the cache's own bounce rays.
    void update(const render::FrameContext& context, const std::function<void()>& find_bounce = {});
    void reset() { gpu_ = {}; }

    // What cache.glsl declares.
    gpu::Bundle bundle() const;
    // The list that passes over this frame's samples are dispatched over.
    const gpu::Buffer& served() const { return gpu_.requests.previous; }

private:
    struct Resources {
        gpu::Buffer params;
        gpu::Buffer keys;
        gpu::Buffer cells;
        gpu::Buffer samples;
        gpu::History requests;  // `current` is being filled
        bool hurry = false;
    };
    uint slots() const { return std::bit_ceil(*capacity_); }

    Option<uint> capacity_;
    Option<float> cone_;
    Option<float> detail_;
    Option<float> bounce_coarseness_;
    Option<float> refresh_;
    Option<float> continuation_;
    Option<float> window_;
    Resources gpu_;
};

}  // namespace lambent::gi
