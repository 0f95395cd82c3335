// The look of Lambent's windows, and the few widgets that they add to Dear ImGui's.
#pragma once

#include <imgui.h>

#include <functional>
#include <glm/vec2.hpp>
#include <string>
#include <string_view>

namespace lambent::shell {

// A part of the window in Dear ImGui's units, from the top left.
struct Rect {
    glm::vec2 corner{0.0f};
    glm::vec2 size{0.0f};
};

inline glm::vec2 to_glm(ImVec2 v) {
    return {v.x, v.y};
}
inline ImVec2 to_imgui(glm::vec2 v) {
    return {v.x, v.y};
}

namespace colors {
inline const ImVec4 text(0.88f, 0.89f, 0.91f, 1.0f);
inline const ImVec4 dim(0.55f, 0.57f, 0.62f, 1.0f);
inline const ImVec4 accent(1.0f, 0.74f, 0.33f, 1.0f);
inline const ImVec4 good(0.47f, 0.84f, 0.55f, 1.0f);
inline const ImVec4 bad(1.0f, 0.45f, 0.42f, 1.0f);
}  // namespace colors

// Sets the style and loads the fonts, for a monitor's scale and the pixels in each of the window's units.
void apply_theme(float content_scale, float pixels_per_unit);
ImFont* fixed_width_font();
// A length in lines of text, so that it follows the monitor's scale.
float em(float count);

// The window below the menu bar.
Rect work_area();
// Each takes a strip off `area`, never more than two thirds of it, and returns the strip.
Rect cut_right(Rect& area, float width);
Rect cut_bottom(Rect& area, float height);

// ImGui::Begin for an undecorated window that fills `place`. ImGui::End must follow.
void begin_panel(const char* name, const Rect& place, ImGuiWindowFlags flags = 0);
// The same with no background or padding, behind the others.
void begin_picture_panel(const Rect& place);
// A page of a tab bar, which scrolls by itself.
void tab(const char* name, const std::function<void()>& draw, bool select = false);
// Wrapped text, which is never read as a format.
void text(std::string_view words, const ImVec4& color = colors::text);
void heading(std::string_view words);
// Starts a row with a name at the left. The next widget fills the rest.
void label(std::string_view name, const ImVec4& color = colors::text);
// One line high, and filled to `share` of its width.
void bar(float share, const std::string& caption, float width);
// For the last widget.
void tooltip(std::string_view words);

// GLFW names keys by their places on a US keyboard. For a letter, this gives the key that types it in the user's
// layout, if one does.
int key_in_layout(int key);
// Whether that key has just gone down, with Ctrl or without, and not for a text field.
bool shortcut(int key, bool control = false);

}  // namespace lambent::shell
