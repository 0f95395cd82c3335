#include "bench/report.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

namespace lambent::bench {
namespace {

using Json = nlohmann::ordered_json;

Json describe(const Session& session) {
    return {{"device", session.device_name},
            {"width", session.size.width},
            {"height", session.size.height},
            {"warmup", session.warmup},
            {"frames", session.frames}};
}

}  // namespace

Report make_report(const Session& session, std::span<const MethodFigures> methods) {
    Json json = describe(session);
    std::string text = fmt::format("{}, {}x{}, mean of {} frames after {}\n", session.device_name, session.size.width,
                                   session.size.height, session.frames, session.warmup);
    for (const auto& [method, stats, dynamics] : methods) {
        text += fmt::format("\n{}: frame {:.3f} ms, of which GI {:.3f} ms\n", method, stats.frame_ms, stats.gi_ms);
        const std::optional<double>& response_s = dynamics.response_s;
        text += fmt::format("  follows a lamp in {}, flickers by {:.3f}%\n",
                            response_s ? fmt::format("{:.3f} s", *response_s) : "more frames than were drawn",
                            100.0 * dynamics.flicker);
        Json passes = Json::object();
        for (const host::PassTime& pass : stats.passes) {
            passes[pass.name] = pass.milliseconds;
            text += fmt::format("  {:<28}{:>10.3f} ms\n", pass.name, pass.milliseconds);
        }
        json["methods"][method] = {{"frame_ms", stats.frame_ms},
                                   {"gi_ms", stats.gi_ms},
                                   {"response_s", response_s ? Json(*response_s) : Json()},
                                   {"flicker", dynamics.flicker},
                                   {"passes", passes}};
    }
    return {text, json.dump(2) + "\n"};
}

Report make_report(const Session& session, std::span<const RayFigures> kinds) {
    const uint64_t rays = uint64_t{session.size.width} * session.size.height;
    const bool has_driver = kinds.front().driver.has_value();
    Json json = describe(session);
    json["rays"] = rays;
    std::string text = fmt::format("{}, {} closest-hit rays a batch, median of {} batches after {}\n\n",
                                   session.device_name, rays, session.frames, session.warmup);
    text += fmt::format("{:<8}{:>8}{:>18}", "rays", "hit", "Lambent, Mray/s");
    if (has_driver) text += fmt::format("{:>17}{:>8}{:>12}", "driver, Mray/s", "ratio", "agreement");
    for (const RayFigures& figures : kinds) {
        Json& entry = json[figures.kind];
        entry = {{"hit_fraction", figures.hit_fraction}, {"lambent_mrays", figures.lambent_mrays}};
        text +=
            fmt::format("\n{:<8}{:>7.1f}%{:>18.2f}", figures.kind, 100 * figures.hit_fraction, figures.lambent_mrays);
        if (!figures.driver) continue;
        const auto [mrays, agreement] = *figures.driver;
        entry["driver_mrays"] = mrays;
        entry["agreement"] = agreement;
        text += fmt::format("{:>17.2f}{:>8.2f}{:>11.3f}%", mrays, figures.lambent_mrays / mrays, 100 * agreement);
    }
    text += has_driver ? "\n" : "\n\nThis driver has no ray-tracing pipeline to compare with.\n";
    return {text, json.dump(2) + "\n"};
}

}  // namespace lambent::bench
