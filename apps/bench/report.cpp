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

std::string describe_response(const Dynamics& dynamics) {
    if (dynamics.response_s) return fmt::format("follows a lamp in {:.3f} s", *dynamics.response_s);
    return dynamics.response.empty() ? "gains too little from a lamp to time its response"
                                     : "follows a lamp in over half of the frames drawn";
}

}  // namespace

Report make_report(const Session& session, std::span<const MethodFigures> methods) {
    Json json = describe(session);
    std::string text = fmt::format("{}, {}x{}, mean of {} frames after {}\n", session.device_name, session.size.width,
                                   session.size.height, session.frames, session.warmup);
    for (const auto& [method, stats, dynamics] : methods) {
        text += fmt::format("\n{}: frame {:.3f} ms, of which GI {:.3f} ms\n", method, stats.frame_ms, stats.gi_ms);
        const std::optional<double>& response_s = dynamics.response_s;
        text += fmt::format("  {}, flickers by {:.3f}%\n", describe_response(dynamics), 100.0 * dynamics.flicker);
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
    const bool has_ray_query = kinds.front().ray_query.has_value();
    Json json = describe(session);
    json["rays"] = rays;
    std::string text = fmt::format("{}, {} closest-hit rays a batch, median of {} batches after {}\n\n",
                                   session.device_name, rays, session.frames, session.warmup);
    text += fmt::format("{:<8}{:>8}{:>18}", "rays", "hit", "Lambent, Mray/s");
    const auto heading = [&](const char* name) {
        text += fmt::format("{:>20}{:>8}{:>12}", name, "ratio", "agreement");
    };
    if (has_driver) heading("driver, Mray/s");
    if (has_ray_query) heading("ray query, Mray/s");
    for (const RayFigures& figures : kinds) {
        Json& entry = json[figures.kind];
        entry = {{"hit_fraction", figures.hit_fraction}, {"lambent_mrays", figures.lambent_mrays}};
        text +=
            fmt::format("\n{:<8}{:>7.1f}%{:>18.2f}", figures.kind, 100 * figures.hit_fraction, figures.lambent_mrays);
        const auto add = [&](const std::optional<RayFigures::Driver>& rival, const char* rate_key,
                             const char* agreement_key) {
            if (!rival) return;
            entry[rate_key] = rival->mrays;
            entry[agreement_key] = rival->agreement;
            text += fmt::format("{:>20.2f}{:>8.2f}{:>11.3f}%", rival->mrays, figures.lambent_mrays / rival->mrays,
                                100 * rival->agreement);
        };
        add(figures.driver, "driver_mrays", "agreement");
        add(figures.ray_query, "ray_query_mrays", "ray_query_agreement");
    }
    text += "\n";
    if (!has_driver) text += "\nThis driver has no ray-tracing pipeline to compare with.\n";
    if (!has_ray_query) text += "\nThis driver has no ray queries.\n";
    return {text, json.dump(2) + "\n"};
}

}  // namespace lambent::bench
