#include <fmt/core.h>
#include <lambent/toon.h>

#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/inspection.hpp"

namespace lambent::cli {
namespace {

using Json = nlohmann::ordered_json;

Json json_of(const lmb_probe_report& probe) {
    return {{"index", probe.index},
            {"clipmap", probe.clipmap},
            {"corner", probe.corner},
            {"position", probe.position},
            {"allocated", probe.allocated != 0},
            {"valid", probe.validity > 0.0f},
            {"validity", probe.validity},
            {"trilinear", probe.trilinear},
            {"wrap", probe.wrap},
            {"chebyshev", probe.chebyshev},
            {"confidence", probe.confidence},
            {"weight", probe.weight},
            {"irradiance", probe.irradiance},
            {"rays", probe.rays},
            {"age", probe.age},
            {"blend", probe.blend},
            {"variance", probe.variance},
            {"lag", probe.lag},
            {"visible", probe.visible != 0},
            {"buried", probe.buried != 0},
            {"blocker", probe.blocker != 0 ? Json(probe.blocker_name) : Json()}};
}

Json json_of(const lmb_pixel_report& report) {
    Json json{{"method", report.method},
              {"pixel", {report.x, report.y}},
              {"verdict", fmt::format("{}: {}", lmb_verdict_name(report.verdict), report.explanation)},
              {"verdict_kind", lmb_verdict_name(report.verdict)}};
    if (report.instance == 0) return json;
    json.update({{"mesh", report.mesh_name},
                 {"position", report.position},
                 {"normal", report.normal},
                 {"sample_position", report.sample_position},
                 {"irradiance", report.irradiance},
                 {"reference_irradiance", report.traced_irradiance},
                 {"reference_error", report.traced_error},
                 {"reference_paths", report.traced_paths}});
    if (report.probe_count == 0) return json;
    json.update({{"clipmap", report.clipmap},
                 {"total_weight", report.total_weight},
                 {"miss", report.miss != 0},
                 {"sqrt_blending", report.sqrt_blending != 0}});
    for (const lmb_probe_report& probe : std::span(report.probes, report.probe_count))
        json["probes"].push_back(json_of(probe));
    return json;
}

Json json_of(const lmb_toon_light_report& light) {
    return {{"kind", lmb_toon_light_name(light.kind)},
            {"direction", light.direction},
            {"irradiance", light.irradiance},
            {"scene_visibility", light.scene_visibility},
            {"self_visibility", light.self_visibility},
            {"hair_visibility", light.hair_visibility},
            {"ramp_position", light.ramp_position},
            {"lit", light.lit},
            {"tap", light.tapped ? Json(light.tap) : Json()},
            {"tap_depth", light.tapped ? Json(light.tap_depth) : Json()},
            {"rim_fade", light.rim_fade},
            {"diffuse", light.diffuse},
            {"rim", light.rim}};
}

Json json_of(const lmb_toon_report& toon) {
    Json json{{"material", toon.material_name},
              {"outline", toon.outline != 0},
              {"face", toon.face != 0},
              {"depth", toon.depth},
              {"alpha", toon.alpha},
              {"base_color", toon.base_color},
              {"shade_color", toon.shade_color},
              {"ambient", toon.ambient},
              {"added", toon.added},
              {"radiance", toon.radiance},
              {"lights", Json::array()}};
    for (const lmb_toon_light_report& light : std::span(toon.lights, toon.light_count))
        json["lights"].push_back(json_of(light));
    return json;
}

// The second report ends the life of the first.
Json json_of(const lmb_pixel_report& report, lmb::Context& context) {
    Json json = json_of(report);
    auto toon = lmb::make<lmb_toon_report>();
    if (lmb_get_toon_report(context.get(), &toon)) json["toon"] = json_of(toon);
    return json;
}

lmb_pixel_report latest_report(lmb::Context& context) {
    auto report = lmb::make<lmb_pixel_report>();
    if (!context.get_pixel_report(report)) throw std::runtime_error("the library gave no report for the pixel");
    return report;
}

}  // namespace

void explain(const ExplainRequest& request) {
    const VkExtent2D size = request.inspection.shot.size.value_or(default_size);
    const auto [x, y] = request.pixel;
    if (x >= size.width || y >= size.height) {
        io::refuse("--pixel {},{} is outside the {}x{} picture; pixels count from 0,0 at the top left", x, y,
                   size.width, size.height);
    }
    // The path tracer needs nine frames of the still's last phase, and only a picture needs more.
    const bool drawn = request.inspection.output.has_value();
    Inspection inspection(request.inspection, {{"still.samples", drawn ? "16" : "9"}, {"debug.panel", "true"}});
    lmb::Context& context = inspection.context();
    io::check(context, context.set_option("debug.pixel", drawn ? "true" : "false"));
    io::check(context, context.inspect_pixel(static_cast<int32_t>(x), static_cast<int32_t>(y)));
    inspection.play();
    // A shot that ends in motion has had no frame in which to trace paths.
    if (latest_report(context).traced_paths == 0) inspection.hold();

    const lmb_pixel_report report = latest_report(context);
    fmt::print("{}", request.inspection.json ? json_text(json_of(report, context)) : report.table);
    if (drawn) inspection.hold();  // its panel is the report just printed
    inspection.write_picture();
}

}  // namespace lambent::cli
