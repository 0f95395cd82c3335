// Which frames a shot has, and the moment that each shows.
#pragma once

#include "cli/shot/desc.hpp"

namespace lambent::cli {

// 28 minutes at 60 frames a second.
inline constexpr uint32_t max_frames = 100'000;

struct Moment {
    double time_s = 0.0;  // of the scene's animation
    double glide = 0.0;   // from 0 at the starting camera and sun to 1 at the final ones
};

// A span of time is played in steps of 1 / fps and ends on its last moment exactly. Given more frames than that
// takes, the last pose is held; given fewer, the steps grow to fit.
class Timeline {
public:
    explicit Timeline(const TimelineDesc& desc);

    // A still has one frame, which is rendered until it has settled.
    bool still() const { return still_; }
    uint32_t frames() const { return frames_; }
    uint32_t warmup() const { return warmup_; }
    double step_s() const { return step_s_; }

    Moment start() const { return {.time_s = start_s_}; }
    Moment at(uint32_t frame) const;

private:
    bool still_;
    uint32_t frames_ = 1;
    uint32_t warmup_;
    double start_s_;
    double end_s_;
    double step_s_;
};

}  // namespace lambent::cli
