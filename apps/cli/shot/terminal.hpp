// Messages and progress, on standard error.
#pragma once

#include <chrono>
#include <string>

namespace lambent::cli {

// One word of a POSIX shell's that stands for exactly `text`.
std::string shell_word(const std::string& text);

// Prints "lambent: message" as one line, whatever names from files it holds.
void say(std::string message);

// "rendering [#####---------------]  25%  0:09 left"
std::string progress_line(std::string_view label, float fraction, double elapsed_s);

// Appears only on a terminal, and only once the work has proved long. It leaves nothing behind.
class ProgressBar {
public:
    explicit ProgressBar(std::string label);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();

    void show(float fraction);

private:
    using Clock = std::chrono::steady_clock;

    std::string label_;
    bool on_terminal_;
    bool shown_ = false;
    Clock::time_point start_ = Clock::now();
    Clock::time_point next_draw_ = start_ + std::chrono::milliseconds(500);
};

}  // namespace lambent::cli
