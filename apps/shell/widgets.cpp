#include "shell/widgets.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <stdexcept>

namespace lambent::shell {
namespace {

void add_font(const char* name, float size_px) {
    static constexpr ImWchar latin_greek_cyrillic[] = {0x20, 0x17f, 0x370, 0x4ff, 0x2010, 0x2027, 0};
    const std::string path = std::string(LAMBENT_FONTS "/") + name;
    if (!std::filesystem::exists(path)) throw std::runtime_error(path + " is missing; install fonts-dejavu-core");
    ImGui::GetIO().Fonts->AddFontFromFileTTF(path.c_str(), std::round(size_px), nullptr, latin_greek_cyrillic);
}

void set_colors(ImGuiStyle& style) {
    const auto paint = [&](const ImVec4& color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = color;
    };
    const auto slate = [](float level) { return ImVec4(level, level * 1.05f, level * 1.22f, 1.0f); };
    paint(colors::text, {ImGuiCol_Text});
    paint(colors::dim, {ImGuiCol_TextDisabled});
    paint(slate(0.075f), {ImGuiCol_MenuBarBg, ImGuiCol_PopupBg, ImGuiCol_TitleBg});
    paint(slate(0.105f), {ImGuiCol_WindowBg, ImGuiCol_ScrollbarBg, ImGuiCol_Tab});
    paint(slate(0.165f), {ImGuiCol_FrameBg, ImGuiCol_Header, ImGuiCol_TableHeaderBg, ImGuiCol_TitleBgActive});
    paint(slate(0.21f), {ImGuiCol_Button, ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_FrameBgHovered,
                         ImGuiCol_FrameBgActive, ImGuiCol_TabActive});
    paint(slate(0.28f), {ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_TabHovered});
    paint(colors::accent, {ImGuiCol_CheckMark, ImGuiCol_PlotLines});
    paint({0.56f, 0.40f, 0.17f, 1.0f}, {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_ButtonActive,
                                        ImGuiCol_HeaderActive, ImGuiCol_PlotHistogram, ImGuiCol_TextSelectedBg});
}

Rect cut(Rect& area, int axis, float length) {
    Rect strip = area;
    strip.size[axis] = std::floor(std::min(length, area.size[axis] * 2.0f / 3.0f));
    area.size[axis] -= strip.size[axis];
    strip.corner[axis] += area.size[axis];
    return strip;
}

}  // namespace

void apply_theme(float content_scale, float pixels_per_unit) {
    ImGuiStyle& style = ImGui::GetStyle() = ImGuiStyle();
    set_colors(style);
    style.WindowPadding = {10.0f, 8.0f};
    style.FramePadding = {7.0f, 4.0f};
    style.ItemSpacing = {8.0f, 5.0f};
    style.WindowBorderSize = 0.0f;
    style.WindowMinSize = {1.0f, 1.0f};
    style.ScrollbarSize = 11.0f;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = style.TabRounding = 4.0f;
    style.ScaleAllSizes(content_scale / pixels_per_unit);

    ImGui::GetIO().Fonts->Clear();
    ImGui::GetIO().FontGlobalScale = 1.0f / pixels_per_unit;
    add_font("DejaVuSans.ttf", 15.0f * content_scale);
    add_font("DejaVuSansMono.ttf", 14.0f * content_scale);
}

ImFont* fixed_width_font() {
    return ImGui::GetIO().Fonts->Fonts[1];
}

float em(float count) {
    return count * ImGui::GetFontSize();
}

Rect work_area() {
    const glm::vec2 window = to_glm(ImGui::GetIO().DisplaySize);
    const float top = std::min(ImGui::GetFrameHeight(), window.y - 1.0f);
    return {{0.0f, top}, {window.x, window.y - top}};
}

Rect cut_right(Rect& area, float width) {
    return cut(area, 0, width);
}

Rect cut_bottom(Rect& area, float height) {
    return cut(area, 1, height);
}

void begin_panel(const char* name, const Rect& place, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(to_imgui(place.corner));
    ImGui::SetNextWindowSize(to_imgui(place.size));
    ImGui::Begin(name, nullptr,
                 flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoFocusOnAppearing);
}

void begin_picture_panel(const Rect& place) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0.0f, 0.0f});
    begin_panel("Picture", place,
                ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoScrollbar |
                    ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PopStyleVar();
}

void tab(const char* name, const std::function<void()>& draw, bool select) {
    if (!ImGui::BeginTabItem(name, nullptr, select ? ImGuiTabItemFlags_SetSelected : ImGuiTabItemFlags_None)) return;
    ImGui::BeginChild(name);
    draw();
    ImGui::EndChild();
    ImGui::EndTabItem();
}

void text(std::string_view words, const ImVec4& color) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextWrapped("%.*s", static_cast<int>(words.size()), words.data());
    ImGui::PopStyleColor();
}

void heading(std::string_view words) {
    ImGui::Spacing();
    text(words, colors::accent);
    ImGui::Separator();
}

void label(std::string_view name, const ImVec4& color) {
    const float column = ImGui::GetCursorPosX() + 0.44f * ImGui::GetContentRegionAvail().x;
    ImGui::AlignTextToFramePadding();
    text(name, color);
    ImGui::SameLine(column);
    ImGui::SetNextItemWidth(-FLT_MIN);
}

void bar(float share, const std::string& caption, float width) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0.0f, 0.0f});
    ImGui::ProgressBar(share, {width, 0.0f}, caption.c_str());
    ImGui::PopStyleVar();
}

void tooltip(std::string_view words) {
    if (!ImGui::IsItemHovered() || ImGui::IsItemActive()) return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(em(24.0f));
    ImGui::TextUnformatted(words.data(), words.data() + words.size());
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

int key_in_layout(int key) {
    if (key < GLFW_KEY_A || key > GLFW_KEY_Z) return key;
    const std::string letter(1, static_cast<char>('a' + key - GLFW_KEY_A));
    for (int place = GLFW_KEY_APOSTROPHE; place <= GLFW_KEY_GRAVE_ACCENT; ++place) {
        const char* name = glfwGetKeyScancode(place) < 0 ? nullptr : glfwGetKeyName(place, 0);
        if (name != nullptr && name == letter) return place;
    }
    return key;
}

bool shortcut(int key, bool control) {
    const ImGuiIO& io = ImGui::GetIO();
    return !io.WantTextInput && io.KeyCtrl == control && ImGui::IsKeyPressed(key_in_layout(key), /*repeat=*/false);
}

}  // namespace lambent::shell
