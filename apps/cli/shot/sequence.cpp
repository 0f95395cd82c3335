#include "cli/shot/sequence.hpp"

#include <algorithm>
#include <cmath>

#include "io/error.hpp"

namespace lambent::cli {
namespace {

// Several times the longest that light and exposure remember by default, and enough frames for the film to fill.
constexpr double lead_in_s = 3.0;
constexpr uint32_t min_lead_in_frames = 90;

// How many frames come before a time, in the direction of play. The last frame's time counts as after it, so that a
// range can end where the sequence does.
uint32_t frames_before(const Timeline& timeline, double time_s) {
    constexpr double rounding = 1e-3;  // of a step, in a typed time
    const double played_s = timeline.at(timeline.frames() - 1).time_s - timeline.start().time_s;
    const double steps = std::copysign(1.0, played_s) * (time_s - timeline.start().time_s) / timeline.step_s();
    const double last = played_s != 0.0 ? std::abs(played_s) / timeline.step_s() : timeline.frames() - 1.0;
    if (steps >= last - rounding && steps > 0.0) return timeline.frames();
    return static_cast<uint32_t>(std::max(std::ceil(steps - rounding), 0.0));
}

}  // namespace

std::vector<bool> frames_asked_for(const Timeline& timeline, const SequenceDesc& desc) {
    uint32_t first = 0;
    uint32_t end = timeline.frames();
    if (desc.range) {
        first = frames_before(timeline, desc.range->start_s);
        if (desc.range->end_s) end = frames_before(timeline, *desc.range->end_s);
        if (first >= end) io::refuse("--range: none of the {} frames is in it", timeline.frames());
    }
    const auto [part, parts] = desc.part.value_or(std::array{1u, 1u});
    const uint64_t count = end - first;
    std::vector<bool> frames(timeline.frames());
    for (uint64_t i = count * (part - 1) / parts; i < count * part / parts; ++i) frames[first + i] = true;
    return frames;
}

void clear_finished(std::vector<bool>& frames, const PictureFiles& files, VkExtent2D size) {
    for (uint32_t frame = 0; frame < frames.size(); ++frame) {
        if (frames[frame] && files.holds(frame, size)) frames[frame] = false;
    }
}

std::vector<bool> frames_to_draw(const std::vector<bool>& wanted, const Timeline& timeline, const SequenceDesc& desc) {
    const auto usual = std::max(static_cast<uint32_t>(std::ceil(lead_in_s / timeline.step_s())), min_lead_in_frames);
    std::vector<bool> drawn(wanted.size());
    uint32_t left = 0;
    for (size_t frame = wanted.size(); frame-- > 0;) {
        if (wanted[frame]) left = desc.lead_in.value_or(usual) + 1;
        drawn[frame] = left > 0;
        if (left > 0) --left;
    }
    return drawn;
}

}  // namespace lambent::cli
