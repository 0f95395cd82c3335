// The console on screen: its log, and a field where Tab completes and the arrows recall.
#pragma once

#include "shell/console.hpp"
#include "shell/widgets.hpp"

namespace lambent::shell {

class ConsolePanel {
public:
    explicit ConsolePanel(Console& console) : console_(console) {}

    // Lies over the bottom of `area`. The ` key opens it, and that key or Escape closes it. While it is closed, the
    // latest message shows there until the user has had time to read it.
    void draw(Rect area);
    // Opens it with the start of a line, for the user to finish.
    void prompt(const std::string& start = "");

private:
    void draw_log();
    void draw_field();
    void draw_notice(const Rect& area);
    int on_edit(ImGuiInputTextCallbackData& field);

    Console& console_;
    bool open_ = false;
    bool wants_focus_ = false;
    bool wants_cursor_at_end_ = false;
    std::string line_;
    uint64_t seen_count_ = 0;
    double notice_ends_s_ = 0.0;
};

}  // namespace lambent::shell
