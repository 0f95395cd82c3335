#include "view/panels.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/type_ptr.hpp>

#include "shell/widgets.hpp"

namespace lambent::view {
namespace {

namespace colors = shell::colors;

bool angle_row(const char* name, float& radians, float limit_degrees) {
    shell::label(name);
    return ImGui::SliderAngle(fmt::format("##{}", name).c_str(), &radians, -limit_degrees, limit_degrees, "%.0f°",
                              ImGuiSliderFlags_AlwaysClamp);
}

void figure(std::string_view name, const std::string& value) {
    shell::text(name);
    ImGui::SameLine(ImGui::GetContentRegionMax().x - ImGui::CalcTextSize(value.c_str()).x);
    ImGui::TextUnformatted(value.c_str());
}

}  // namespace

bool Tint::edit(const char* name, glm::dvec3& rgb) {
    if (glm::vec3(rgb) != color * strength) {  // it was set elsewhere
        strength = static_cast<float>(std::max({rgb.r, rgb.g, rgb.b}));
        if (strength > 0.0f) color = glm::vec3(rgb) / strength;
    }
    ImGui::PushID(name);
    shell::label(name);
    bool changed = ImGui::ColorEdit3("##color", glm::value_ptr(color), ImGuiColorEditFlags_NoInputs);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    changed |= ImGui::SliderFloat("##strength", &strength, 0.0f, 100.0f, "%.2f", ImGuiSliderFlags_Logarithmic);
    ImGui::PopID();
    strength = std::clamp(strength, 0.0f, 1e9f);  // a typed value may go past the slider's ends
    if (changed) rgb = glm::max(color, 0.0f) * strength;
    return changed;
}

void LightPanel::draw_sun(Session& session) {
    cli::SunDesc sun = session.stage().desc().sun.value_or(cli::SunDesc{cli::default_sun().direction, glm::dvec3(0.0)});
    bool changed = sun_.edit("Added sun", sun.irradiance);
    shell::tooltip("Irradiance. This sun shines as well as any in the file.");
    // Where the sun stands: clockwise from -Z as seen from above, and over the horizon.
    auto azimuth = static_cast<float>(std::atan2(-sun.direction.x, sun.direction.z));
    auto elevation = static_cast<float>(std::atan2(-sun.direction.y, std::hypot(sun.direction.x, sun.direction.z)));
    changed |= angle_row("Azimuth", azimuth, 180.0f);
    changed |= angle_row("Elevation", elevation, 89.0f);
    if (!changed) return;
    sun.direction = {-std::sin(azimuth) * std::cos(elevation), -std::sin(elevation),
                     std::cos(azimuth) * std::cos(elevation)};
    session.set_sun(sun);
}

void LightPanel::draw_sky(Session& session) {
    cli::SkyDesc sky = session.stage().desc().sky.value_or(glm::dvec3(0.0));
    if (auto* radiance = std::get_if<glm::dvec3>(&sky)) {
        if (sky_.edit("Sky", *radiance)) session.set_sky(sky);
        return shell::tooltip("Radiance. For a panorama, drop an .hdr or .exr file on the window.");
    }
    shell::label("Sky");
    if (ImGui::Button("Remove the panorama")) session.set_sky(cli::default_sky);
    shell::tooltip(std::get<std::filesystem::path>(sky).string());
}

void LightPanel::draw(Session& session) {
    shell::heading("Sun and sky");
    draw_sun(session);
    draw_sky(session);
}

void draw_timeline(Session& session) {
    if (ImGui::Button(session.playing() ? "Pause###play" : "Play###play", {shell::em(4.0f), 0.0f}))
        session.set_playing(!session.playing());
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    auto time_s = static_cast<float>(session.time_s());
    if (ImGui::SliderFloat("##time", &time_s, 0.0f, static_cast<float>(session.duration_s()), "%.2f s",
                           ImGuiSliderFlags_AlwaysClamp)) {
        session.set_playing(false);
        session.set_time(time_s);
    }
}

void draw_timing(const host::StatsSummary& stats) {
    figure("Frame", fmt::format("{:.2f} ms", stats.frame_ms));
    figure("Global illumination", fmt::format("{:.2f} ms", stats.gi_ms));
    figure("Rays a frame", fmt::format("{:.1f} k", stats.rays_per_frame / 1000.0));
    figure("Memory", fmt::format("{:.1f} MiB", stats.gpu_memory_mib));
    figure("Memory for global illumination", fmt::format("{:.1f} MiB", stats.gi_memory_mib));
    shell::heading("Passes");
    for (const host::PassTime& pass : stats.passes) {
        const auto share = static_cast<float>(pass.milliseconds / std::max(stats.frame_ms, 1e-9));
        shell::bar(share, fmt::format("{:.2f} ms", pass.milliseconds), shell::em(5.5f));
        ImGui::SameLine();
        shell::text(pass.name);
    }
}

void draw_status(Session& session, const std::string& device_name) {
    if (const host::OutputImage* picture = session.picture()) {
        const Pacer& pacer = session.pacer();
        const std::string state = pacer.settled() ? "Settled"
                                  : pacer.sharp() ? fmt::format("Refining {:.0f}%", 100.0f * pacer.progress())
                                                  : "Live";
        ImGui::TextColored(pacer.settled() ? colors::good : colors::accent, "%s", state.c_str());
        ImGui::SameLine(shell::em(8.0f));
        ImGui::Text("%u × %u    %.1f ms   ", picture->target().extent.width, picture->target().extent.height,
                    session.stats().frame_ms);
        ImGui::SameLine();
    }
    ImGui::TextDisabled("%s", device_name.c_str());
}

}  // namespace lambent::view
