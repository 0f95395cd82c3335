#include "shell/console_panel.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include <utility>

namespace lambent::shell {
namespace {

constexpr double notice_s = 6.0;

const ImVec4& color_of(Console::Tone tone) {
    if (tone == Console::Tone::error) return colors::bad;
    return tone == Console::Tone::typed ? colors::accent : colors::text;
}

}  // namespace

void ConsolePanel::prompt(const std::string& start) {
    open_ = wants_focus_ = wants_cursor_at_end_ = true;
    line_ = start;
}

void ConsolePanel::draw(Rect area) {
    if (shortcut(GLFW_KEY_GRAVE_ACCENT)) open_ ? void(open_ = false) : prompt();
    if (ImGui::IsKeyPressed(GLFW_KEY_ESCAPE)) open_ = false;
    if (!open_) return draw_notice(area);

    ImGui::SetNextWindowBgAlpha(0.93f);
    begin_panel("Console", cut_bottom(area, em(18.0f)));
    ImGui::PushFont(fixed_width_font());
    draw_log();
    draw_field();
    ImGui::PopFont();
    ImGui::End();
}

void ConsolePanel::draw_log() {
    ImGui::BeginChild("log", {0.0f, -ImGui::GetFrameHeightWithSpacing()});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0.0f, em(0.15f)});
    for (const Console::Line& line : console_.log()) text(line.text, color_of(line.tone));
    if (std::exchange(seen_count_, console_.count()) != console_.count() || wants_focus_) ImGui::SetScrollHereY(1.0f);
    ImGui::PopStyleVar();
    ImGui::EndChild();
}

void ConsolePanel::draw_field() {
    constexpr ImGuiInputTextFlags flags = ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackAlways |
                                          ImGuiInputTextFlags_CallbackCompletion | ImGuiInputTextFlags_CallbackHistory |
                                          ImGuiInputTextFlags_CallbackCharFilter;
    const auto forward = [](ImGuiInputTextCallbackData* field) {
        return static_cast<ConsolePanel*>(field->UserData)->on_edit(*field);
    };
    if (std::exchange(wants_focus_, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (ImGui::InputTextWithHint("##line", "help, a command, or an option and its value", &line_, flags, forward,
                                 this)) {
        wants_focus_ = true;
        console_.enter(std::exchange(line_, {}));
    }
}

// Returns nonzero to drop a letter.
int ConsolePanel::on_edit(ImGuiInputTextCallbackData& field) {
    const auto replace_line = [&](const std::string& line) {
        field.DeleteChars(0, field.BufTextLen);
        field.InsertChars(0, line.c_str());
    };
    if (field.EventFlag == ImGuiInputTextFlags_CallbackCharFilter) {
        if (field.EventChar != '`' || !line_.empty()) return 0;
        open_ = false;
        return 1;
    }
    if (field.EventFlag == ImGuiInputTextFlags_CallbackCompletion) {
        const Completion completion = console_.complete(field.Buf);
        if (completion.candidates.size() > 1) console_.print(fmt::to_string(fmt::join(completion.candidates, "  ")));
        replace_line(completion.line);
    } else if (field.EventFlag == ImGuiInputTextFlags_CallbackHistory) {
        replace_line(console_.recall(field.EventKey == ImGuiKey_UpArrow ? -1 : 1, field.Buf));
    } else if (std::exchange(wants_cursor_at_end_, false)) {
        field.CursorPos = field.SelectionStart = field.SelectionEnd = field.BufTextLen;
    }
    return 0;
}

void ConsolePanel::draw_notice(const Rect& area) {
    if (std::exchange(seen_count_, console_.count()) != console_.count()) notice_ends_s_ = glfwGetTime() + notice_s;
    if (glfwGetTime() > notice_ends_s_ || console_.log().empty()) return;

    const Console::Line& line = console_.log().back();
    ImGui::SetNextWindowPos({area.corner.x + em(1.0f), area.corner.y + area.size.y - em(1.0f)}, ImGuiCond_Always,
                            {0.0f, 1.0f});
    ImGui::Begin("Notice", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoInputs |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PushTextWrapPos(area.size.x - em(3.0f));
    ImGui::TextColored(color_of(line.tone), "%s", line.text.c_str());
    ImGui::PopTextWrapPos();
    ImGui::End();
}

}  // namespace lambent::shell
