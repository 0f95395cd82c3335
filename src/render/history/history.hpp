#pragma once

#include <memory>

#include "core/options.hpp"
#include "gpu/graph.hpp"

namespace lambent::render {

// The one clock by which all stored light fades. See README.md.
class HistoryClock {
public:
    explicit HistoryClock(Options& options);

    // Each is about the next tick. The first makes all stored light weigh nothing.
    void restart() { restart_ = true; }
    void lighting_changed() { changed_ = true; }
    void tick(gpu::Graph& graph, float delta_s);
    void release() { state_ = evidence_ = nullptr; }

    // Whether the scene changed so lately that light may still be catching up.
    bool watchful() const;
    // Whether it is likely to be far behind.
    bool urgent() const;
    // What history.glsl declares.
    void add_to(gpu::Bundle& bundle) const;

private:
    // The start of the present run of changes, or a restart.
    struct Onset {
        float age_s = 0.0f;
        uint unmeasured_frames = 0;
        bool large = false;
    };

    Option<bool> adaptive_;
    Option<float> changing_s_;
    Option<float> steady_s_;
    bool restart_ = true;
    bool changed_ = false;
    float since_change_s_ = 0.0f;
    Onset onset_;
    std::shared_ptr<float> measured_change_ = std::make_shared<float>();  // a few frames late
    gpu::Buffer state_;
    gpu::Buffer evidence_;
};

}  // namespace lambent::render
