#pragma once

#include "core/options.hpp"

namespace lambent::render {

// How fast stored light fades, for every cache. Each entry notes the clock when it is updated, and later weighs its
// old light by history_weight() in frame.glsl, so the fading does not depend on the frame rate or on how often the
// entry's turn comes.
//
// The time constant is a third of the time for which the lighting has held still. That weighs a frame by the square of
// its age: the first frames, whose bounces had not yet arrived, fade, and the noise still falls as for a plain mean.
class HistoryClock {
public:
    explicit HistoryClock(Options& options);

    // Makes all stored light weigh nothing.
    void restart();
    void lighting_changed();
    void advance(float delta_s);
    uint32_t ticks() const { return ticks_; }

private:
    Option<float> changing_s_;
    Option<float> steady_s_;
    float steady_for_s_ = 0.0f;
    uint32_t ticks_ = 0;
};

}  // namespace lambent::render
