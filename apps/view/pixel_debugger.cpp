#include "view/pixel_debugger.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/type_ptr.hpp>

#include "shell/option_panel.hpp"
#include "shell/widgets.hpp"
#include "view/toon_panel.hpp"

namespace lambent::view {
namespace {

namespace colors = shell::colors;

float luminance(const glm::vec3& rgb) {
    return glm::dot(rgb, glm::vec3(0.2126f, 0.7152f, 0.0722f));
}

std::string name_of(lmb_instance instance, std::string_view mesh_name) {
    return mesh_name.empty() ? fmt::format("instance {}", instance) : std::string(mesh_name);
}

void fact(std::string_view name, const std::string& value, const ImVec4& color = colors::text) {
    const float column = ImGui::GetCursorPosX() + shell::em(6.5f);
    shell::text(name, colors::dim);
    ImGui::SameLine(column);
    shell::text(value, color);
}

// The swatch shows `white` as white, so that swatches can be compared.
void light_fact(const char* name, const glm::vec3& rgb, float white) {
    fact(name, fmt::format("{:.3g}  {:.3g}  {:.3g}", rgb.r, rgb.g, rgb.b));
    const glm::vec3 shown = glm::pow(rgb / white, glm::vec3(1.0f / 2.2f));
    ImGui::SameLine(ImGui::GetContentRegionMax().x - shell::em(2.5f));
    ImGui::ColorButton(name, {shown.r, shown.g, shown.b, 1.0f}, ImGuiColorEditFlags_NoTooltip,
                       {shell::em(2.5f), shell::em(1.0f)});
}

void draw_verdict(const lmb_pixel_report& report) {
    const bool faulty = report.verdict == LMB_VERDICT_LEAK || report.verdict == LMB_VERDICT_HOLE;
    const ImVec4& doubtful = report.verdict == LMB_VERDICT_SKY ? colors::dim : colors::accent;
    shell::heading("Verdict");
    shell::text(lmb_verdict_name(report.verdict), faulty                                ? colors::bad
                                                  : report.verdict == LMB_VERDICT_SOUND ? colors::good
                                                                                        : doubtful);
    shell::text(report.explanation);
}

void draw_light(const lmb_pixel_report& report) {
    shell::heading("Indirect irradiance");
    const glm::vec3 ours = glm::make_vec3(report.irradiance);
    const glm::vec3 traced = glm::make_vec3(report.traced_irradiance);
    const float white = 1.3f * std::max({ours.r, ours.g, ours.b, traced.r, traced.g, traced.b, 1e-20f});
    light_fact("Shown", ours, white);
    if (report.traced_paths == 0) {
        fact("Path traced", "once the pixel holds still", colors::dim);
        return fact("Difference", "");
    }
    light_fact("Path traced", traced, white);
    const float truth = luminance(traced);
    fact("Difference", truth > 0.0f
                           ? fmt::format("{:+.1f}% ± {:.1f}%, by {} paths", 100.0f * (luminance(ours) / truth - 1.0f),
                                         100.0f * report.traced_error / truth, report.traced_paths)
                           : fmt::format("none of {} paths found light", report.traced_paths));
}

void cell(const std::string& words, const ImVec4& color) {
    ImGui::TableNextColumn();
    ImGui::TextColored(color, "%s", words.c_str());
}

void draw_probe(const lmb_probe_report& probe) {
    ImGui::TableNextRow();
    const ImVec4& color = probe.weight > 0.005f ? colors::text : colors::dim;
    cell(probe.allocated ? std::to_string(probe.index) : "none", probe.allocated ? color : colors::bad);
    if (!probe.allocated) return;
    for (const float term : {probe.validity, probe.trilinear, probe.wrap, probe.chebyshev}) {
        cell(fmt::format("{:.2f}", term), color);
    }
    ImGui::TableNextColumn();
    shell::bar(probe.weight, fmt::format("{:.0f}%", 100.0f * probe.weight), shell::em(3.2f));
    shell::tooltip(fmt::format("{} frames old, {} rays, blend {:.3f}, variance {:.2g}, lag {:+.0f}%", probe.age,
                               probe.rays, probe.blend, probe.variance, 100.0f * probe.lag));
    const bool seen = probe.visible && !probe.buried;
    cell(probe.buried ? "buried" : seen ? "clear" : "blocked", seen ? colors::good : colors::bad);
    if (probe.blocker != 0) shell::tooltip("Behind " + name_of(probe.blocker, probe.blocker_name));
}

// Means over the probes, by their shares. A share's tooltip has that probe's own.
void draw_history(const lmb_pixel_report& report) {
    glm::vec4 mean(0.0f);
    for (const lmb_probe_report& probe : std::span(report.probes, report.probe_count)) {
        mean += probe.weight * glm::vec4(probe.age, probe.rays, probe.blend, probe.variance);
    }
    shell::heading("History");
    fact("Age", fmt::format("{:.0f} frames, {:.0f} rays", mean.x, mean.y));
    fact("Blend", fmt::format("{:.3f}", mean.z));
    fact("Variance", fmt::format("{:.2g}", mean.w));
}

void draw_probes(const lmb_pixel_report& report) {
    shell::heading("Probes");
    fact("Clipmap", std::to_string(report.clipmap));
    fact("Total weight", fmt::format("{:.3g}{}", report.total_weight, report.miss ? ", a miss" : ""),
         report.miss ? colors::bad : colors::text);
    ImGui::PushFont(shell::fixed_width_font());
    if (ImGui::BeginTable("probes", 7, ImGuiTableFlags_RowBg | ImGuiTableFlags_SizingStretchProp)) {
        for (const char* name : {"probe", "valid", "tri", "wrap", "cheb", "share", "ray"})
            ImGui::TableSetupColumn(name);
        ImGui::TableHeadersRow();
        // Nearest first. Sorted by their shares, the rows would swap places as the light settles.
        std::vector<lmb_probe_report> probes(report.probes, report.probes + report.probe_count);
        std::ranges::stable_sort(probes, std::greater(), &lmb_probe_report::trilinear);
        for (const lmb_probe_report& probe : probes) draw_probe(probe);
        ImGui::EndTable();
    }
    ImGui::PopFont();
}

}  // namespace

bool PixelDebugger::on() const {
    return session_.options().value("debug.pixel") == "true";
}

void PixelDebugger::set_on(bool on) {
    if (on != this->on()) session_.options().set("debug.pixel", on ? "true" : "false");
}

void PixelDebugger::follow(std::optional<glm::vec2> mouse) {
    mouse_ = mouse;
    if (!on()) unpin();
    if (std::exchange(seen_spot_, spot()) == spot() || !on()) return;
    trace_.clear();
    session_.pacer().repaint();
}

void PixelDebugger::pin() {
    set_on(true);
    pin_ = mouse_.value_or(glm::vec2(0.5f));
}

void PixelDebugger::pin(glm::uvec2 pixel) {
    const auto [width, height] = session_.size();
    if (pixel.x >= width || pixel.y >= height) {
        io::refuse("pixel {},{} is outside the picture, which is {}x{}", pixel.x, pixel.y, width, height);
    }
    set_on(true);
    pin_ = (glm::vec2(pixel) + 0.5f) / glm::vec2(width, height);
}

glm::uvec2 PixelDebugger::pixel(VkExtent2D extent) const {
    const glm::vec2 size(extent.width, extent.height);
    return glm::clamp(spot() * size, glm::vec2(0.0f), size - 1.0f);
}

void PixelDebugger::aim(VkExtent2D extent) {
    constexpr size_t plotted_frames = 240;
    if (const std::optional<lmb_pixel_report> latest = report())
        trace_.push_back(luminance(glm::make_vec3(latest->irradiance)));
    if (trace_.size() > plotted_frames) trace_.erase(trace_.begin());
    const glm::ivec2 target = on() ? glm::ivec2(pixel(extent)) : glm::ivec2(-1);
    io::check(session_.context(), session_.context().inspect_pixel(target.x, target.y));
}

std::optional<lmb_pixel_report> PixelDebugger::report() const {
    auto report = lmb::make<lmb_pixel_report>();
    if (!on() || !session_.context().get_pixel_report(report)) return std::nullopt;
    return report;
}

void PixelDebugger::draw_panel() {
    shell::option_row(session_.options(), "debug.pixel", "Inspect (I)");
    if (!on())
        return shell::text("Point at any pixel to see the probes that light it, and whether they should.", colors::dim);
    shell::option_row(session_.options(), "debug.pixel_scale", "Sphere size");

    const glm::uvec2 at = pixel(session_.size());
    fact("Pixel", fmt::format("{},{}   {}", at.x, at.y, pinned() ? "pinned; P lets go" : "a click pins it"));
    const std::optional<lmb_pixel_report> latest = report();
    if (!latest) return;
    if (latest->instance != 0) {
        fact("Mesh", name_of(latest->instance, latest->mesh_name));
        fact("Position",
             fmt::format("{:.3f}  {:.3f}  {:.3f}", latest->position[0], latest->position[1], latest->position[2]));
        draw_light(*latest);
        if (pinned()) {
            ImGui::PlotLines("##trace", trace_.data(), static_cast<int>(trace_.size()), 0, "over the last frames", 0.0f,
                             FLT_MAX, {ImGui::GetContentRegionAvail().x, shell::em(3.5f)});
        }
    }
    draw_verdict(*latest);
    if (latest->probe_count != 0) {
        draw_history(*latest);
        draw_probes(*latest);
    }
    // Last, because it ends the life of what `latest` points to.
    auto toon = lmb::make<lmb_toon_report>();
    if (lmb_get_toon_report(session_.context().get(), &toon)) draw_toon_report(toon);
}

}  // namespace lambent::view
