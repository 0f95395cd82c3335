// `lambent explain` for a 2D scene.
#include <fmt/core.h>

#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/shot/explanation2d.hpp"
#include "io/image.hpp"
#include "io/registry.hpp"

namespace lambent::cli {
namespace {

using Json = nlohmann::ordered_json;

Shot2dDesc flattened(const ShotDesc& shot) {
    const StageDesc& stage = shot.stage;
    if (stage.camera || stage.camera_end || stage.sun || stage.sun_end || stage.sky || !stage.added.empty()) {
        io::refuse("a 2D scene takes no --camera, --sun, --sky or --add here; its lights are in its scene.toml");
    }
    return {.files = {stage.scene.path},
            .settings = shot.settings,
            .timeline = shot.timeline,
            .size = shot.size,
            .device = shot.device};
}

Json json_of(glm::vec3 rgb) {
    return {rgb.r, rgb.g, rgb.b};
}

Json json_of(const lmb2d_ray& ray) {
    Json intervals = Json::array();
    for (const lmb2d_interval& interval : std::span(ray.intervals, ray.interval_count)) {
        intervals.push_back({{"level", interval.level},
                             {"start", interval.start},
                             {"end", interval.end},
                             {"radiance", interval.radiance},
                             {"transmittance", interval.transmittance}});
    }
    return {{"degrees", glm::degrees(ray.angle)}, {"radiance", ray.radiance}, {"intervals", intervals}};
}

std::string rgb_text(glm::vec3 rgb) {
    return fmt::format("{:10.4g} {:10.4g} {:10.4g}", rgb.r, rgb.g, rgb.b);
}

std::string verdict(std::span<const lmb2d_ray> rays, glm::vec3 light, const io::Scene2d& scene) {
    const auto strength = [](const lmb2d_ray& ray) { return ray.radiance[0] + ray.radiance[1] + ray.radiance[2]; };
    const lmb2d_ray& brightest = *std::ranges::max_element(rays, {}, strength);
    if (light == glm::vec3(0.0f)) return "dark: it is inside a wall, or no light has a way to it";
    if (strength(brightest) == 0.0f) {
        return scene.lighting.lamps.empty() ? "lit by a source that lies between these rays"
                                            : "lit by lamps, which rays do not see";
    }
    return fmt::format("lit: the brightest ray looks {:.0f} degrees clockwise from +x", glm::degrees(brightest.angle));
}

// Enlarged, so that the rays do not hide a small scene.
void write_overlay(const std::filesystem::path& path, const host::OutputImage& output,
                   std::span<const Stroke2d> strokes) {
    const auto [width, height] = output.target().extent;
    const uint32_t zoom = std::max(1024 / std::max(width, height), 1u);
    const std::vector<uint8_t> picture = output.read_display();
    io::Image8 overlay{zoom * width, zoom * height};
    for (size_t i = 0; i < size_t{overlay.width} * overlay.height; ++i) {
        const uint8_t* pixel = &picture[4 * (i / overlay.width / zoom * width + i % overlay.width / zoom)];
        overlay.rgba.insert(overlay.rgba.end(), pixel, pixel + 4);
    }
    for (const Stroke2d& stroke : strokes) {
        const int steps = static_cast<int>(static_cast<float>(zoom) * glm::distance(stroke.start, stroke.end)) + 1;
        for (int step = 0; step < steps; ++step) {
            const glm::vec2 point =
                glm::mix(stroke.start, stroke.end, static_cast<float>(step) / static_cast<float>(steps));
            const glm::uvec2 at = glm::clamp(point * static_cast<float>(zoom), glm::vec2(0.0f),
                                             glm::vec2(overlay.width - 1, overlay.height - 1));
            uint8_t* pixel = &overlay.rgba[size_t{4} * (at.y * overlay.width + at.x)];
            for (int i = 0; i < 3; ++i)
                pixel[i] = static_cast<uint8_t>(glm::mix<float>(pixel[i], 255.0f * stroke.color[i], stroke.color.a));
        }
    }
    io::write_png(path, overlay);
}

}  // namespace

void explain2d(const ExplainRequest& request) {
    const auto& overlay = request.inspection.output;
    if (overlay && io::check_image_output(*overlay) != io::ImageFormat::png)
        io::refuse("{}: the overlay's name must end in .png", overlay->string());
    const Shot2dDesc desc = flattened(request.inspection.shot);
    Shot2d shot(desc);
    const auto [x, y] = request.pixel;
    const glm::uvec2 size = shot.scene().size;
    if (x >= size.x || y >= size.y) io::refuse("--pixel {},{} is outside the {}x{} scene", x, y, size.x, size.y);

    const glm::vec2 point(x, y);
    shot.play(host::PixelFormat::display,
              {.points = &point.x, .point_count = 1, .explain = 1, .explain_pixel = {x, y}});
    lmb::Context2d& context = shot.renderer().context();
    const std::span<const lmb2d_ray> rays = context.rays();
    const glm::vec3 light = glm::make_vec3(context.points().data());
    const std::vector<lmb_option_info> options = io::Registry(context).list();
    const std::string method = std::ranges::find(options, std::string_view("method"), &lmb_option_info::name)->value;

    if (request.inspection.json) {
        Json json{{"method", method},
                  {"pixel", {x, y}},
                  {"light", json_of(light)},
                  {"verdict", verdict(rays, light, shot.scene())},
                  {"rays_mean", json_of(mean_radiance(rays))}};
        for (const LevelShare& level : shares_by_level(rays)) {
            json["levels"].push_back({{"level", level.level}, {"light", json_of(level.light)}, {"share", level.share}});
        }
        for (const lmb2d_ray& ray : rays) json["rays"].push_back(json_of(ray));
        fmt::print("{}\n", json.dump(2));
    } else {
        fmt::print("pixel {},{} by {}: {}\n{:<18}{}\n", x, y, method, verdict(rays, light, shot.scene()), "light",
                   rgb_text(light));
        fmt::print("{:<18}{}\n", fmt::format("mean of {} rays", rays.size()), rgb_text(mean_radiance(rays)));
        for (const LevelShare& level : shares_by_level(rays)) {
            fmt::print("  from level {:<5}{} {:5.0f}%\n", level.level, rgb_text(level.light), 100.0f * level.share);
        }
    }
    if (overlay) write_overlay(*overlay, shot.renderer().output(), strokes_of(rays, shot.scene()));
}

}  // namespace lambent::cli
