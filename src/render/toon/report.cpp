#include "render/toon/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <glm/gtc/type_ptr.hpp>

#include "render/inspect/wording.hpp"

namespace lambent::render {
namespace {

static_assert(TOON_SUN == LMB_TOON_SUN && TOON_LAMP == LMB_TOON_LAMP && TOON_POOLED == LMB_TOON_POOLED &&
              TOON_BOUNCED == LMB_TOON_BOUNCED);

lmb_toon_light_report toon_light_report(const ToonLightRecord& light) {
    const auto& [kind, l, e, scene, self, hair, position, lit, tap, tap_m, fade, diffuse, rim] = light;
    return {.kind = static_cast<lmb_toon_light_kind>(kind),
            .direction = {l.x, l.y, l.z},
            .irradiance = {e.r, e.g, e.b},
            .scene_visibility = scene,
            .self_visibility = self,
            .hair_visibility = hair,
            .ramp_position = position,
            .lit = lit,
            .tapped = tap != vec2(-1.0f),
            .tap = {tap.x, tap.y},
            .tap_depth = tap_m,
            .rim_fade = fade,
            .diffuse = {diffuse.r, diffuse.g, diffuse.b},
            .rim = {rim.r, rim.g, rim.b}};
}

std::string toon_light_row(const lmb_toon_light_report& light) {
    const std::string tap = light.tapped ? fmt::format("{:.1f}", fmt::join(light.tap, ",")) : "-";
    const std::string depth = !light.tapped            ? "-"
                              : light.tap_depth > 0.0f ? fmt::format("{:.4g}", light.tap_depth)
                                                       : "sky";
    return fmt::format("{:<7} {:5.2f} {:10.3g} {:5.2f} {:4.2f} {:4.2f} {:6.3f} {:4.2f} {:>14} {:>9} {:4.2f}\n",
                       toon_light_name(light.kind), fmt::join(light.direction, " "),
                       luminance(glm::make_vec3(light.irradiance)), light.scene_visibility, light.self_visibility,
                       light.hair_visibility, light.ramp_position, light.lit, tap, depth, light.rim_fade);
}

}  // namespace

const char* toon_light_name(lmb_toon_light_kind kind) {
    constexpr std::array names{"sun", "lamp", "pooled", "bounced"};
    return static_cast<size_t>(kind) < names.size() ? names[kind] : "unknown";
}

ToonReport::ToonReport(const ToonRecord& record, const scene::Scene& scene)
    : name_(record.material <= scene.looks().size() ? scene.looks()[record.material - 1].name : "") {
    std::transform(record.lights, record.lights + std::min<size_t>(record.light_count, std::size(record.lights)),
                   std::back_inserter(lights_), toon_light_report);
    report_ = {.struct_size = sizeof(lmb_toon_report),
               .material_name = name_.c_str(),
               .outline = record.outline,
               .face = record.face,
               .depth = record.depth_m,
               .alpha = record.alpha,
               .lights = lights_.data(),
               .light_count = record.light_count};
    const auto copy = [](const vec3& from, float* to) { std::copy_n(glm::value_ptr(from), 3, to); };
    copy(record.base, report_.base_color);
    copy(record.shade, report_.shade_color);
    copy(record.ambient, report_.ambient);
    copy(record.added, report_.added);
    copy(record.radiance, report_.radiance);
}

std::string ToonReport::table() const {
    std::string text =
        fmt::format("Toon         {}'{}' at depth {:.4g} m, alpha {:.2f}{}\n", report_.outline ? "the outline of " : "",
                    printable(name_), report_.depth, report_.alpha, report_.face ? ", by its face shadow texture" : "");
    text += fmt::format("Colours      base {:.3f}, shade {:.3f}\n", fmt::join(report_.base_color, " "),
                        fmt::join(report_.shade_color, " "));
    text += fmt::format("Radiance     {:.4g}, of which ambient {:.4g}\n\n", fmt::join(report_.radiance, " "),
                        fmt::join(report_.ambient, " "));
    if (lights_.empty()) return text + "No light has a direction here.\n";
    text += "light   towards           irradiance scene self hair   ramp  lit      depth tap tap depth fade\n";
    for (const lmb_toon_light_report& light : lights_) text += toon_light_row(light);
    return text;
}

}  // namespace lambent::render
