// Which frames are worth drawing, and how large.
//
// After a change come drafts, as small as the device needs to keep up. Bounced light lives in the world, so it
// catches up as well behind a small picture as a large one. Then come sharp frames, and then none.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

namespace lambent::view {

class Pacer {
public:
    explicit Pacer(bool slow_device) : divisor_(slow_device ? 4 : 1), least_sharp_frames_(slow_device ? 32 : 600) {}

    // The camera, the scene or an option has changed.
    void relight() { restart(catch_up_frames); }
    // Only the picture has: its size, or what is drawn over it.
    void repaint() { restart(1); }
    // For a picture that needs at least this many sharp frames.
    void require(uint32_t frames) { sharp_frames_ = std::max(frames, least_sharp_frames_); }
    // Draws no more until the next change.
    void stop();

    // Takes the next frame, and returns what its sides are divided by; or nothing if none should be drawn now.
    // A slow sharp frame would hold up the widgets, so it waits while `user_active`.
    std::optional<uint32_t> next(bool user_active);
    // Reports the GPU's time for the last frame taken.
    void measured(double frame_ms);

    // Whether a frame of full size has been drawn since the last change.
    bool sharp() const { return sharp_drawn_ > 0; }
    bool settled() const { return sharp_drawn_ >= sharp_frames_; }
    float progress() const { return static_cast<float>(sharp_drawn_) / static_cast<float>(sharp_frames_); }

private:
    static constexpr uint32_t catch_up_frames = 32;

    void restart(uint32_t drafts);

    uint32_t divisor_;  // of drafts
    uint32_t least_sharp_frames_;
    uint32_t sharp_frames_ = least_sharp_frames_;
    uint32_t drafts_left_ = catch_up_frames;
    uint32_t sharp_drawn_ = 0;
    int votes_ = 0;  // drafts in a row that asked for a larger (+) or a smaller (-) divisor
};

}  // namespace lambent::view
