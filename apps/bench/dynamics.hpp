// How quickly a method follows a change, and how still it holds otherwise.
#pragma once

#include <span>

#include "bench/session.hpp"

namespace lambent::bench {

struct Dynamics {
    // From switching on a lamp at the camera until the picture's mean stays within 5% of the change from its last
    // value. None if that takes more than half of the frames, or if there is no `response`.
    std::optional<double> response_s;
    // The share of that change, before the switch and in each frame after it. Empty if the lamp adds under 2%.
    std::vector<double> response;
    double flicker = 0;  // sum |a - b| / sum b between two frames of the still scene, over blocks 1/45 of its height
};

// `means` are of frames `step_s` apart, the first of them one step after the change.
std::optional<double> response_time(double before, std::span<const double> means, double step_s);

// A second at 60 frames a second, or the session's frames if they are fewer.
uint32_t dynamics_frames(const Session& session);

// Draws the warm-up, then dynamics_frames.
Dynamics measure_dynamics(const Job& job, const Session& session, Progress& progress);

}  // namespace lambent::bench
