#include <fmt/core.h>

#include "bench/bench.hpp"
#include "bench/loading.hpp"
#include "cli/commands.hpp"
#include "cli/shot/settings.hpp"
#include "cli/shot/shot.hpp"
#include "cli/shot/terminal.hpp"
#include "io/process.hpp"

namespace lambent::cli {
namespace {

bench::Report run_job(Shot& shot, const BenchRequest& request) {
    ProgressBar bar("timing");
    bench::Job job{.renderer = shot.renderer(),
                   .camera = shot.stage().pose(shot.timeline().start()),
                   .device = request.shot.device,
                   .size = request.shot.size,
                   .frames = request.shot.timeline.frames,
                   .warmup = request.shot.timeline.warmup,
                   .on_progress = [&](float fraction) { bar.show(fraction); }};
    for (const io::PlacedModel& model : shot.stage().models()) job.models.push_back(&model);
    if (request.motion) {
        return bench::time_motion(job, [&](double glide) {
            return shot.stage().pose({shot.timeline().start().time_s, glide});
        });
    }
    return request.rays ? bench::time_rays(job) : bench::time_frames(job);
}

bench::Report run_load_job(const ShotDesc& shot) {
    ProgressBar bar("timing");
    const auto load = [&](lmb::Context& context, const std::filesystem::path& path) {
        StageDesc stage = shot.stage;
        stage.scene.path = path;
        apply_settings(context, shot.settings);
        const VkExtent2D size = shot.size.value_or(default_size);
        return Stage(context, stage, 0.0, static_cast<double>(size.width) / size.height).pose({});
    };
    const std::filesystem::path& scene = shot.stage.scene.path;
    return bench::time_loading({.load = load,
                                .scene = scene.empty() ? std::nullopt : std::optional(scene),
                                .device = shot.device,
                                .size = shot.size,
                                .on_progress = [&](float fraction) { bar.show(fraction); }});
}

}  // namespace

void benchmark(BenchRequest request) {
    if (request.load) {
        const bench::Report report = run_load_job(request.shot);
        return fmt::print("{}", request.json ? report.json : report.text);
    }
    StageDesc& stage = request.shot.stage;
    if (stage.scene.path.empty()) {
        stage.scene.path = io::this_program().parent_path().parent_path() / "share/lambent/courtyard.glb";
        if (!stage.sky) stage.sky = default_sky;
    }
    Shot shot(request.shot);
    const bench::Report report = run_job(shot, request);
    for (const std::string& note : shot.stage().notes()) say(note);
    fmt::print("{}", request.json ? report.json : report.text);
}

void bench_api(const bench::FeatureJob& job) {
    fmt::print("{}", bench::time_api(job));
}

void bench_commands(const bench::FeatureJob& job) {
    fmt::print("{}", bench::time_commands(job, io::this_program()));
}

}  // namespace lambent::cli
