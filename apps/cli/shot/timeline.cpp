#include "cli/shot/timeline.hpp"

#include <algorithm>
#include <cmath>

#include "io/error.hpp"

namespace lambent::cli {
namespace {

uint32_t frames_to_play(double duration_s, double fps) {
    // The allowance keeps a rounding error, as in (1.1 - 1) * 60, from adding a frame.
    const double frames = std::ceil(duration_s * fps - 1e-6) + 1.0;
    if (frames > max_frames) io::refuse("--time: that is {} frames, and the limit is {}", frames, max_frames);
    return static_cast<uint32_t>(frames);
}

}  // namespace

Timeline::Timeline(const TimelineDesc& desc)
    : still_(!desc.frames && !desc.time.end_s),
      warmup_(desc.warmup.value_or(0)),
      start_s_(desc.time.start_s),
      end_s_(desc.time.end_s.value_or(start_s_)),
      step_s_(1.0 / desc.fps) {
    const double duration_s = std::abs(end_s_ - start_s_);
    frames_ = desc.frames ? *desc.frames : frames_to_play(duration_s, desc.fps);
    if (frames_ > 1) step_s_ = std::max(step_s_, duration_s / (frames_ - 1));
}

Moment Timeline::at(uint32_t frame) const {
    if (frame + 1 >= frames_) return {.time_s = end_s_, .glide = 1.0};
    const double played_s = frame * step_s_;
    return {.time_s = start_s_ + std::clamp(end_s_ - start_s_, -played_s, played_s), .glide = frame / (frames_ - 1.0)};
}

}  // namespace lambent::cli
