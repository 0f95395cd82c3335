#include <nlohmann/json.hpp>

#include "bench/moving_models.hpp"
#include "bench/session.hpp"

namespace lambent::bench {
namespace {

// A box in the middle of the scene, at the camera's height, whose sides are shares of the scene's.
io::Bounds room_in(const Job& job, const glm::dvec3& share) {
    io::Bounds scene;
    for (const io::PlacedModel* model : job.models) scene.grow(model->bounds());
    if (scene.empty()) io::refuse("the scene is empty");
    glm::dvec3 middle = 0.5 * (scene.min + scene.max);
    middle.y = std::clamp(job.camera.world_from_camera[13], scene.min.y, scene.max.y);
    const glm::dvec3 reach = 0.5 * share * (scene.max - scene.min);
    return {middle - reach, middle + reach};
}

}  // namespace

Report time_motion(const Job& job, const std::function<lmb_camera(double)>& pose) {
    const Session session = open_session(job);
    job.renderer.resize(session.size, host::PixelFormat::display);
    lmb::Context& context = job.renderer.context();
    const io::Bounds hall = room_in(job, {0.6, 0.25, 0.2});
    const std::vector<std::pair<const char*, std::function<io::Model()>>> loads{
        {"nothing", [] { return io::Model(); }},
        {"20,000 skinned triangles", [&] { return make_skinned_column(room_in(job, glm::dvec3(0.2))); }},
        {"10,000 instances of 8 triangles", [&] { return make_swarm(hall, 4); }},
        {"10,000 instances of 224 triangles", [&] { return make_swarm(hall, 16); }}};

    Progress progress(job, loads.size() * (uint64_t{session.warmup} + session.frames));
    std::string text = fmt::format("{}, {}x{}\n{:<36}{:>10}{:>10}{:>10}\n", session.device_name, session.size.width,
                                   session.size.height, "moving", "frame ms", "added ms", "p99 ms");
    nlohmann::ordered_json json{{"device", session.device_name}};
    std::optional<double> base_ms;
    for (const auto& [name, make] : loads) {
        io::PlacedModel moving(context, make());
        for (uint32_t frame = 0; frame < session.warmup + session.frames; ++frame) {
            if (frame == session.warmup) job.renderer.take_stats();
            moving.set_time(frame * double{host::Renderer::default_delta_s});
            job.renderer.draw(pose(std::max(1.0 * frame - session.warmup, 0.0) / session.frames));
            progress.advance(1);
        }
        const host::StatsSummary stats = host::summarize(job.renderer.take_stats());
        for (const lmb_instance instance : moving.instances()) io::check(context, context.remove_instance(instance));

        const double added_ms = stats.frame_ms - base_ms.value_or(stats.frame_ms);
        if (!base_ms) base_ms = stats.frame_ms;
        text += fmt::format("{:<36}{:>10.3f}{:>10.3f}{:>10.3f}\n", name, stats.frame_ms, added_ms, stats.frame_ms_p99);
        auto& entry = json["loads"][name] = {
            {"frame_ms", stats.frame_ms}, {"added_ms", added_ms}, {"frame_ms_p99", stats.frame_ms_p99}};
        for (const host::PassTime& pass : stats.passes) entry["passes"][pass.name] = pass.milliseconds;
    }
    return {text, json.dump(2) + "\n"};
}

}  // namespace lambent::bench
