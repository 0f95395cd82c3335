// Plays a user's part in a window, and times it: `lambent bench view` and `lambent bench paint`.
#pragma once

#include <cmath>

#include "bench/features.hpp"
#include "bench/tools.hpp"
#include "shell/shell.hpp"

namespace lambent::shell {

struct Rehearsal {
    static constexpr std::array columns{"first_ms", "frame_ms", "finish_s"};
    static constexpr int frames = 16;

    Shell& shell;
    std::function<bool()> frame;     // one turn of the window's loop, without sleeping; false once closed
    std::function<bool()> finished;  // whether the picture has caught up with the user

    // Does `action` before each of `count` frames. Gives the time to the first of them, the mean of them all, and the
    // wait for the picture afterwards.
    bench::FeatureTable::Figures time(const std::function<void(int)>& action, int count = frames) const {
        const auto turn = [&] {
            if (!frame()) throw std::runtime_error("the window was closed");
            shell.wait();
        };
        bench::Stopwatch watch;
        double first_ms = 0.0;
        for (int i = 0; i < count; ++i) {
            action(i);
            turn();
            if (i == 0) first_ms = 1000.0 * watch.elapsed_s();
        }
        const double frame_ms = watch.lap_ms() / count;
        while (shell.input_waiting() || !finished()) turn();
        return {first_ms, frame_ms, watch.elapsed_s()};
    }

    // Moves the mouse along an arc in the picture, with its button down or not.
    bench::FeatureTable::Figures sweep(bool pressed) const {
        return time([&](int i) {
            const glm::vec2 window = to_glm(ImGui::GetIO().DisplaySize);
            const float angle = 0.1f * static_cast<float>(i);
            const glm::vec2 arm = 0.15f * window.y * glm::vec2(std::cos(angle), std::sin(angle));
            shell.move_mouse(glm::vec2(0.37f, 0.5f) * window + arm, pressed && i + 1 < frames);
        });
    }
};

}  // namespace lambent::shell
