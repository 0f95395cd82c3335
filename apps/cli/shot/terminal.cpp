#include "cli/shot/terminal.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cmath>
#include <cstdio>

#include "io/error.hpp"

namespace lambent::cli {
namespace {

constexpr const char* erase_line = "\r\033[K";

}  // namespace

std::string shell_word(const std::string& text) {
    constexpr const char* plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@";
    if (!text.empty() && text.find_first_not_of(plain) == std::string::npos) return text;
    std::string word = "'";
    for (const char letter : text) word += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    return word + "'";
}

void say(std::string message) {
    std::fputs(("lambent: " + io::one_line(std::move(message)) + "\n").c_str(), stderr);
}

std::string progress_line(std::string_view label, float fraction, double elapsed_s) {
    constexpr int width = 20;
    const std::string filled(static_cast<size_t>(fraction * width), '#');
    std::string line = fmt::format("{} [{:-<{}}] {:3}%", label, filled, width, static_cast<int>(fraction * 100));
    if (fraction > 0.0f) {
        const long left_s = std::lround(elapsed_s * (1.0 - fraction) / fraction);
        line += fmt::format("  {}:{:02} left", left_s / 60, left_s % 60);
    }
    return line;
}

ProgressBar::ProgressBar(std::string label) : label_(std::move(label)), on_terminal_(isatty(STDERR_FILENO) != 0) {}

ProgressBar::~ProgressBar() {
    if (shown_) std::fputs(erase_line, stderr);
}

void ProgressBar::show(float fraction) {
    const Clock::time_point now = Clock::now();
    if (!on_terminal_ || now < next_draw_) return;
    next_draw_ = now + std::chrono::milliseconds(100);
    shown_ = true;
    const double elapsed_s = std::chrono::duration<double>(now - start_).count();
    std::fputs((erase_line + progress_line(label_, fraction, elapsed_s)).c_str(), stderr);
}

}  // namespace lambent::cli
