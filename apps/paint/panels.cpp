// The editor's sidebar, status line and question.
#include <fmt/core.h>

#include <algorithm>

#include "paint/editor.hpp"

namespace lambent::paint {
namespace {

// Typed values too must stay within what the library takes.
constexpr ImGuiSliderFlags wide_range = ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp;

template <class Choice>
void choice_buttons(Choice& chosen, std::initializer_list<const char*> names) {
    int index = 0;
    for (const char* name : names) {
        if (index > 0) ImGui::SameLine();
        const bool on = static_cast<int>(chosen) == index;
        ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetStyleColorVec4(on ? ImGuiCol_ButtonActive : ImGuiCol_Button));
        if (ImGui::Button(name)) chosen = static_cast<Choice>(index);
        ImGui::PopStyleColor();
        ++index;
    }
}

bool radiance_row(const char* name, std::span<float, 3> rgb) {
    shell::label(name);
    return ImGui::DragFloat3(fmt::format("##{}", name).c_str(), rgb.data(), 0.005f, 0.0f, 1000.0f, "%.2f",
                             ImGuiSliderFlags_AlwaysClamp);
}

}  // namespace

void Editor::draw_sidebar(const shell::Rect& place) {
    shell::begin_panel("Sidebar", place);
    if (ImGui::BeginTabBar("tabs")) {
        shell::tab("Paint", [&] {
            draw_tool_rows();
            draw_sky_rows();
            draw_view_rows();
        });
        shell::tab("Options", [&] {
            shell::preset_row(options_);
            option_panel_.draw(options_);
        });
        ImGui::EndTabBar();
    }
    ImGui::End();
}

void Editor::draw_tool_rows() {
    choice_buttons(tool_, {"Brush", "Line", "Rectangle", "Eraser", "Lamp"});
    choice_buttons(material_, {"Light", "Wall", "Fog", "Glass"});
    shell::label("Colour");
    if (ImGui::ColorEdit3("##colour", &paint().color.r, ImGuiColorEditFlags_DisplayHex))
        paint().color = glm::clamp(paint().color, 0.0f, 1.0f);
    if (material_ != Material::wall) {
        const bool light = material_ == Material::light;
        shell::label(light ? "Intensity" : "Density");
        ImGui::SliderFloat("##intensity", &paint().intensity, 0.01f, light ? 1000.0f : 1.0f, "%.2f", wide_range);
    }
    shell::label("Width");
    ImGui::SliderInt("##width", &width_px_, 1, 200, "%d px", wide_range);
    shell::text("Drag to paint, right-drag to erase, scroll for the width.", shell::colors::dim);
}

void Editor::draw_sky_rows() {
    shell::heading("Beyond the edges");
    io::Lighting2d lighting = document_.scene().lighting;
    lmb2d_sky& sky = lighting.sky;
    float heading = std::atan2(sky.sun_direction[1], sky.sun_direction[0]);
    bool changed = radiance_row("Sky", sky.radiance);
    changed |= radiance_row("Sun", sky.sun_irradiance);
    shell::label("Sun's heading");
    changed |= ImGui::SliderAngle("##heading", &heading, -180.0f, 180.0f, "%.0f deg", ImGuiSliderFlags_AlwaysClamp);
    if (!changed) return;
    sky.sun_direction[0] = std::cos(heading);
    sky.sun_direction[1] = std::sin(heading);
    document_.set_lighting(lighting);
}

void Editor::draw_view_rows() {
    shell::heading("View");
    shell::option_row(options_, "method", "Method");
    shell::option_row(options_, "aov", "Show");
    if (options_.value("aov") == "cascade") shell::option_row(options_, "aov.level", "Level");
    shell::option_row(options_, "wall_depth", "Wall depth");
    shell::option_row(options_, "exposure.auto", "Auto exposure");
    shell::option_row(options_, "exposure.stops", "Exposure");
    ImGui::Checkbox("Light at the cursor", &cursor_light_);
    ImGui::Checkbox("Rays of the pixel at the cursor", &show_rays_);
}

void Editor::draw_status(const shell::Rect& place) {
    const std::string name = (folder_ ? folder_->string() : "untitled") + (document_.unsaved() ? " *" : "");
    if (name != std::exchange(title_, name)) shell_.set_title(name + " - Lambent");
    const glm::ivec2 size = document_.scene().size;
    shell::begin_panel("Status", place, ImGuiWindowFlags_NoScrollbar);
    shell::text(
        fmt::format("{}    {}x{}    {:.2f} ms on {}    {}", name, size.x, size.y, solve_ms_,
                    shell_.device()->physical().name(), hovered_ ? fmt::format("{},{}", hovered_->x, hovered_->y) : ""),
        shell::colors::dim);
    ImGui::End();
}

void Editor::draw_question() {
    if (!question_) return;
    ImGui::OpenPopup("Lambent");
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5f, 0.5f});
    if (!ImGui::BeginPopupModal("Lambent", nullptr, ImGuiWindowFlags_AlwaysAutoResize)) return;
    ImGui::TextUnformatted(question_->text.c_str());
    std::function<void()> chosen;
    for (const auto& [name, run] : question_->answers) {
        // GLFW's code for a letter is its capital.
        if (ImGui::Button(fmt::format("{} ({})", name, name[0]).c_str()) || shell::shortcut(name[0])) chosen = run;
        ImGui::SameLine();
    }
    if (chosen) {
        ImGui::CloseCurrentPopup();
        question_.reset();  // first, as the answer may lead to another
        console_.attempt(chosen);
    }
    ImGui::EndPopup();
}

}  // namespace lambent::paint
