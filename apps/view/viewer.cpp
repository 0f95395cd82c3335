#include "view/viewer.hpp"

#include <algorithm>

#include "cli/commands.hpp"
#include "cli/shot/shot.hpp"

namespace lambent::view {
namespace {

using shell::em;
using shell::Rect;
using shell::tab;

// How long after a touch of the mouse or a key the user still counts as active.
constexpr double active_s = 0.3;
// The library averages light over seconds. Told the true length of a slow frame, it would average too few rays.
constexpr float max_delta_s = 1.0f / 30.0f;

void draw_welcome(const Rect& place) {
    const std::string words = fmt::format("Drop a {} file here, or press Ctrl+O", io::model_formats);
    ImGui::SetCursorPos(shell::to_imgui(0.5f * (place.size - shell::to_glm(ImGui::CalcTextSize(words.c_str())))));
    ImGui::TextDisabled("%s", words.c_str());
}

}  // namespace

Viewer::Viewer(const cli::ShotDesc& desc)
    : session_(desc), shell_({"Lambent", desc.size.value_or(cli::default_size), desc.device}) {
    session_.attach(shell_.device());
    add_file_commands();
    add_scene_commands();
    add_editor_commands();
    add_debugger_commands();
    add_actions();
    if (session_.has_scene()) greet_scene();
}

void Viewer::run() {
    while (frame(/*may_sleep=*/true)) continue;
    shell_.wait();
}

bool Viewer::frame(bool may_sleep) {
    if (!shell_.begin_frame(!may_sleep || session_.busy() || !waiting_.empty())) return false;
    session_.finish();
    for (const std::filesystem::path& path : shell_.take_dropped()) open_dropped(path);
    if (!waiting_.empty() && session_.playing()) session_.set_playing(false);  // or the picture is never sharp
    const bool was_ready = ready_for_waiting();

    shell::draw_menus(actions_, console_, /*keys=*/!CameraControl::takes_key());
    Rect area = shell::work_area();
    shell::begin_panel("Status", shell::cut_bottom(area, em(2.1f)), ImGuiWindowFlags_NoScrollbar);
    draw_status(session_, shell_.device()->physical().name());
    ImGui::End();
    if (show_sidebar_) draw_sidebar(shell::cut_right(area, em(24.0f)));
    if (session_.duration_s() > 0.0) {
        shell::begin_panel("Timeline", shell::cut_bottom(area, em(2.6f)), ImGuiWindowFlags_NoScrollbar);
        console_.attempt([&] { draw_timeline(session_); });
        ImGui::End();
    }
    console_panel_.draw(area);
    draw_picture_area(area);

    render(area);
    shell_.end_frame();
    if (was_ready && ready_for_waiting()) run_waiting();
    return true;
}

bool Viewer::ready_for_waiting() {
    return !waiting_.empty() && (session_.pacer().sharp() || !session_.has_scene());
}

void Viewer::run_waiting() {
    session_.finish();
    for (const auto& request : std::exchange(waiting_, {})) console_.attempt(request);
}

void Viewer::draw_sidebar(const Rect& place) {
    const bool debugger_opened = !std::exchange(debugger_was_on_, debugger_.on()) && debugger_.on();
    shell::begin_panel("Sidebar", place);
    if (ImGui::BeginTabBar("tabs")) {
        tab("Scene", [&] { draw_scene_tab(); });
        tab(
            "Pixel", [&] { debugger_.draw_panel(); }, debugger_opened);
        tab(
            "Edit", [&] { editor_.draw_panel(console_); }, std::exchange(just_selected_, false));
        tab("Options", [&] { option_panel_.draw(session_.options()); });
        tab("Timing", [&] { draw_timing(session_.stats()); });
        ImGui::EndTabBar();
    }
    ImGui::End();
}

void Viewer::draw_scene_tab() {
    shell::Options& options = session_.options();
    shell::option_row(options, "method", "Method");
    shell::preset_row(options);
    shell::option_row(options, "aov", "View");
    shell::option_row(options, "debug.probes", "Probes");
    shell::option_row(options, "exposure.stops", "Exposure");
    if (!session_.has_scene()) return;
    light_panel_.draw(session_);
    camera_.draw_panel();
    ImGui::Spacing();
    shell::text("Drag to turn, middle-drag to pan, scroll to zoom. WASD, Q and E move. I inspects a pixel.",
                shell::colors::dim);
}

// An unseen button over the picture, so that Dear ImGui decides when the mouse is the picture's.
void Viewer::draw_picture_area(const Rect& place) {
    shell::begin_picture_panel(place);
    if (session_.has_scene()) {
        ImGui::InvisibleButton(
            "picture", shell::to_imgui(place.size),
            ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle);
        camera_.steer(place);
        const bool hovered = ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
        const glm::vec2 spot = (shell::to_glm(ImGui::GetMousePos()) + 0.5f - place.corner) / place.size;
        debugger_.follow(hovered ? std::optional(spot) : std::nullopt);
        const bool clicked = ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(ImGuiMouseButton_Left) &&
                             shell::to_glm(ImGui::GetMouseDragDelta()) == glm::vec2(0.0f);
        if (clicked && ImGui::GetIO().KeyCtrl) {
            console_.run("select");
        } else if (clicked && debugger_.on()) {
            console_.run("pin");
        }
    } else {
        draw_welcome(place);
    }
    ImGui::End();
}

void Viewer::render(const Rect& place) {
    const bool user_active = shell_.idle_s() < active_s || shell_.input_waiting();
    if (const std::optional<VkExtent2D> extent = session_.plan(shell_.pixels_of(place).extent, user_active)) {
        // Options can ask for more than the device has. The user can still change them back.
        const bool drawn = console_.attempt([&] {
            debugger_.aim(*extent);
            session_.draw(*extent, std::clamp(ImGui::GetIO().DeltaTime, 1e-4f, max_delta_s));
        });
        if (!drawn) session_.pacer().stop();
    }
    if (const host::OutputImage* picture = session_.picture()) shell_.show(*picture, place);
}

}  // namespace lambent::view

void lambent::cli::view(const ShotDesc& desc, const char* const* /*argv*/) {
    lambent::view::Viewer(desc).run();
}
