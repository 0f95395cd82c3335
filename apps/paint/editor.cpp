#include "paint/editor.hpp"

#include <algorithm>

#include "cli/commands.hpp"
#include "cli/shot/explanation2d.hpp"
#include "cli/shot/settings.hpp"
#include "cli/shot/terminal.hpp"

namespace lambent::paint {
namespace {

namespace fs = std::filesystem;
using shell::Rect;

constexpr VkExtent2D new_scene_size{480, 300};

// A folder that does not exist yet, or is empty, is where a new scene will be saved.
Document first_document(const cli::Shot2dDesc& desc) {
    std::error_code ignored;
    const auto& folder = desc.files.folder;
    const bool has_folder = folder && fs::exists(*folder, ignored) &&
                            !(fs::is_directory(*folder, ignored) && fs::is_empty(*folder, ignored));
    const bool has_images = std::ranges::any_of(desc.files.layers, [](const auto& path) { return path.has_value(); });
    const VkExtent2D size = desc.size.value_or(new_scene_size);
    io::Scene2d scene{.size = {size.width, size.height}};
    if (has_folder || has_images) scene = io::read_scene2d({has_folder ? folder : std::nullopt, desc.files.layers});
    const glm::ivec2 size_read = scene.size;
    scene = cli::apply_flags(std::move(scene), desc);
    io::check_scene(scene);
    if (scene.size != size_read) return Document(std::move(scene), Opened::resampled);
    return Document(std::move(scene), has_images || !desc.lighting_edits.empty() ? Opened::edited : Opened::as_saved);
}

shell::Options with_settings(lmb::Context2d& context, const cli::SettingsDesc& settings) {
    cli::apply_settings(context, settings);
    return shell::Options(context);
}

// In the middle of `area`, enlarged by a whole number if it fits.
Rect fit(glm::vec2 size, const Rect& area) {
    const float room = std::min(area.size.x / size.x, area.size.y / size.y);
    const glm::vec2 shown = size * (room >= 1.0f ? std::floor(room) : room);
    return {area.corner + glm::floor(0.5f * (area.size - shown)), shown};
}

}  // namespace

Editor::Editor(const cli::Shot2dDesc& desc)
    : document_(first_document(desc)),
      options_(with_settings(renderer_.context(), desc.settings)),
      shell_({.title = "Lambent", .size = {1360, 720}, .device = desc.device}) {
    renderer_.attach(shell_.device());
    start_on(document_, desc.files.folder);
    cursor_light_ = document_.scene().emission.empty() && document_.scene().lighting.lamps.empty();
    add_commands();
    add_actions();
    shell_.may_close = [this] {
        after_asking([this] { shell_.close(); });
        return !document_.unsaved();
    };
}

void Editor::start_on(Document document, std::optional<fs::path> folder) {
    const io::Scene2d& scene = document.scene();
    io::check_scene(scene);
    shell_.wait();
    renderer_.resize({static_cast<uint32_t>(scene.size.x), static_cast<uint32_t>(scene.size.y)},
                     host::PixelFormat::display);
    io::send_scene(renderer_.context(), scene);
    document_ = std::move(document);
    folder_ = std::move(folder);
    solved_for_ = {};
    has_picture_ = false;
    hovered_ = anchor_ = std::nullopt;
}

void Editor::run() {
    try {
        while (frame(/*may_sleep=*/true)) continue;
    } catch (...) {
        if (!document_.unsaved()) throw;
        std::error_code ignored;
        const std::optional<fs::path> folder = document_.rescue({"", fs::temp_directory_path(ignored)});
        cli::say(folder ? "the unsaved scene is kept in " + folder->string() : "the unsaved scene could not be kept");
        throw;
    }
    shell_.wait();
}

bool Editor::frame(bool may_sleep) {
    if (!shell_.begin_frame(!may_sleep || solves_left_ > 0)) return false;
    for (const host::FrameStats& stats : renderer_.take_stats()) solve_ms_ = stats.frame_ms;
    for (const fs::path& path : shell_.take_dropped()) console_.run("open " + path.string());
    shell::draw_menus(actions_, console_, /*keys=*/!question_ && !anchor_);
    draw_question();

    Rect area = shell::work_area();
    draw_status(shell::cut_bottom(area, shell::em(2.1f)));
    draw_sidebar(shell::cut_right(area, shell::em(24.0f)));
    console_panel_.draw(area);
    draw_picture_area(area);
    if (!ImGui::IsAnyItemActive()) document_.commit();

    // Options can ask for more than the device has. The user can still change them back.
    if (!console_.attempt([&] { render(); })) solves_left_ = 0;
    if (has_picture_) shell_.show(renderer_.output(), fit(document_.scene().size, area), VK_FILTER_NEAREST);
    shell_.end_frame();
    return true;
}

void Editor::draw_picture_area(const Rect& area) {
    const glm::ivec2 size = document_.scene().size;
    const Rect place = fit(size, area);
    shell::begin_picture_panel(area);
    ImGui::InvisibleButton("picture", shell::to_imgui(area.size),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
    hovered_.reset();
    const auto pixel_at = [&](glm::vec2 mouse) {
        return glm::ivec2(glm::floor((glm::floor(mouse) + 0.5f - place.corner) / place.size * glm::vec2(size)));
    };
    if (ImGui::IsMousePosValid()) {
        const glm::ivec2 pixel = pixel_at(shell::to_glm(ImGui::GetMousePos()));
        if (ImGui::IsItemHovered() && pixel == glm::clamp(pixel, glm::ivec2(0), size - 1)) hovered_ = pixel;
        const bool erasing = tool_ == Tool::eraser || ImGui::IsMouseDown(ImGuiMouseButton_Right);
        if (ImGui::IsItemActive() && freehand()) {
            for (const glm::vec2 mouse : shell_.mouse_path()) use_tool(pixel_at(mouse), erasing);
        }
        if (ImGui::IsItemActive()) use_tool(pixel, erasing);
    }
    if (!ImGui::IsItemActive()) anchor_.reset();
    if (ImGui::IsItemHovered()) width_px_ = std::clamp(width_px_ + static_cast<int>(ImGui::GetIO().MouseWheel), 1, 200);
    draw_overlays(place);
    ImGui::End();
}

void Editor::use_tool(glm::ivec2 pixel, bool erasing) {
    if (anchor_ && pixel == dragged_to_) return;
    if (!anchor_) document_.commit();  // a value that was still being typed is no part of this stroke
    dragged_to_ = pixel;
    const glm::ivec2 from = anchor_.value_or(pixel);
    anchor_ = freehand() ? pixel : from;
    if (!freehand()) document_.discard_draft();

    const Cell cell = erasing ? Cell() : cell_of(paint());
    if (tool_ == Tool::lamp) {
        place_lamp(glm::clamp(pixel, glm::ivec2(0), document_.scene().size - 1), erasing);
    } else if (tool_ == Tool::rectangle) {
        draw_rectangle(document_, from, pixel, cell);
    } else {
        draw_line(document_, from, pixel, width_px_, cell);
    }
}

// From afar it is as bright as a dab of the light brush: a disc's intensity is its radiance times its width.
lmb2d_lamp Editor::lamp_at(glm::ivec2 pixel) const {
    const glm::vec2 position = glm::vec2(pixel) + 0.5f;
    const glm::vec3 intensity = glm::vec3(cell_of(paints_[0]).emission) * static_cast<float>(width_px_);
    return {{position.x, position.y}, {intensity.r, intensity.g, intensity.b}};
}

void Editor::place_lamp(glm::ivec2 pixel, bool erasing) {
    io::Lighting2d lighting = document_.scene().lighting;
    const auto near_pixel = [&](const lmb2d_lamp& lamp) {
        return glm::distance(glm::vec2(lamp.position[0], lamp.position[1]), glm::vec2(pixel) + 0.5f) <=
               0.5f * static_cast<float>(width_px_) + 2.0f;
    };
    if (erasing) {
        std::erase_if(lighting.lamps, near_pixel);
    } else if (lighting.lamps.size() < LMB2D_MAX_LAMPS) {
        lighting.lamps.push_back(lamp_at(pixel));
    }
    if (lighting.lamps.size() != document_.scene().lighting.lamps.size()) document_.set_lighting(lighting);
}

void Editor::draw_overlays(const Rect& place) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float scale = place.size.x / static_cast<float>(document_.scene().size.x);
    const auto on_screen = [&](glm::vec2 point) { return shell::to_imgui(place.corner + scale * point); };
    const ImU32 outline = ImGui::GetColorU32(shell::colors::dim);
    list.AddRect(shell::to_imgui(place.corner - 1.0f), shell::to_imgui(place.corner + place.size + 1.0f), outline);
    for (const lmb2d_lamp& lamp : document_.scene().lighting.lamps) {
        list.AddCircle(on_screen({lamp.position[0], lamp.position[1]}), 4.0f, outline);
    }
    if (!hovered_) return;
    if (tool_ != Tool::rectangle)
        list.AddCircle(on_screen(glm::vec2(*hovered_) + 0.5f), 0.5f * scale * static_cast<float>(width_px_), outline);
    if (!show_rays_) return;
    // The legend: the share of the pixel's light that each level's intervals bring.
    ImGui::SetCursorPosY(shell::em(0.3f));
    for (const cli::LevelShare& level : cli::shares_by_level(renderer_.context().rays())) {
        const glm::vec3 color = cli::level_color(level.level);
        shell::text(fmt::format("  Level {}: {:.0f}%", level.level, 100.0f * level.share),
                    {color.r, color.g, color.b, 1.0f});
    }
    for (const cli::Stroke2d& stroke : cli::strokes_of(renderer_.context().rays(), document_.scene())) {
        list.AddLine(on_screen(stroke.start), on_screen(stroke.end),
                     ImGui::GetColorU32({stroke.color.r, stroke.color.g, stroke.color.b, stroke.color.a}));
    }
}

// Any change starts the bounces again.
void Editor::send_changes(bool with_cursor_light) {
    lmb::Context2d& context = renderer_.context();
    io::Lighting2d lighting = document_.scene().lighting;
    if (with_cursor_light && hovered_ && lighting.lamps.size() < LMB2D_MAX_LAMPS)
        lighting.lamps.push_back(lamp_at(*hovered_));
    decltype(solved_for_) wanted(options_.revision(), {}, show_rays_ ? hovered_ : std::nullopt);
    for (const auto bytes : {std::as_bytes(std::span(lighting.lamps)), std::as_bytes(std::span(&lighting.sky, 1))}) {
        std::ranges::copy(bytes, std::back_inserter(std::get<1>(wanted)));
    }
    const Box dirty = document_.take_dirty();
    if (dirty.empty() && wanted == solved_for_) return;
    solved_for_ = std::move(wanted);
    solves_left_ = host::Renderer2d::max_bounces;
    if (!dirty.empty()) io::send_pixels(context, document_.scene(), dirty.low, dirty.high);
    io::send_lighting(context, lighting);
}

void Editor::render() {
    send_changes(cursor_light_);
    if (renderer_.context().settled()) solves_left_ = 0;
    if (solves_left_ == 0 || (has_picture_ && shell_.input_waiting())) return;
    --solves_left_;
    const glm::uvec2 pixel = hovered_.value_or(glm::ivec2(0));
    renderer_.draw({.still = 1, .explain = show_rays_ && hovered_, .explain_pixel = {pixel.x, pixel.y}});
    has_picture_ = true;
}

}  // namespace lambent::paint

void lambent::cli::paint(const Shot2dDesc& desc, const char* const* /*argv*/) {
    lambent::paint::Editor(desc).run();
}
