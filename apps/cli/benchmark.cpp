#include <fmt/core.h>

#include "bench/bench.hpp"
#include "cli/commands.hpp"
#include "cli/shot/shot.hpp"
#include "cli/shot/terminal.hpp"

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

}  // namespace

void benchmark(BenchRequest request) {
    StageDesc& stage = request.shot.stage;
    if (stage.scene.path.empty()) {
        stage.scene.path =
            std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path() / "share/lambent/courtyard.glb";
        if (!stage.sky) stage.sky = default_sky;
    }
    Shot shot(request.shot);
    const bench::Report report = run_job(shot, request);
    for (const std::string& note : shot.stage().notes()) say(note);
    fmt::print("{}", request.json ? report.json : report.text);
}

}  // namespace lambent::cli
