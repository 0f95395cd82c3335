#pragma once

#include <memory>
#include <vector>

#include "core/options.hpp"
#include "gpu/shared.h"

namespace lambent::render {

// The quickest route to a settled picture. Bounced light lives in world space, so it is worked out behind a small
// picture: first with no averaging, until it stops spreading, then averaged. Only the last frames have every pixel.
class Still {
public:
    enum class Route { direct, gathered, path_traced };
    enum class Phase { spread, average, pixels };

    explicit Still(Options& options);

    void restart(Route route, uvec2 size, bool on_cpu);
    // Moves on to the next frame.
    void step();

    Phase phase() const { return phase_; }
    bool phase_begins() const { return frames_ == 1; }
    float progress() const;
    // Where each `spread` frame's brightness goes once it is known.
    const std::shared_ptr<std::vector<float>>& readings() const { return readings_; }

private:
    uint32_t average_frames() const;
    uint32_t pixel_frames() const;
    bool has_spread() const;

    Option<uint32_t> average_frames_;
    Option<uint32_t> samples_;
    Option<uint32_t> paths_;
    Route route_ = Route::direct;
    uvec2 size_{1};
    bool on_cpu_ = false;
    Phase phase_ = Phase::pixels;
    uint32_t frames_ = 0;  // of this phase
    std::shared_ptr<std::vector<float>> readings_;
};

}  // namespace lambent::render
