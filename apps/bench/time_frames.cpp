#include "bench/report.hpp"

namespace lambent::bench {
namespace {

host::StatsSummary play(const Job& job, uint32_t frames, Progress& progress) {
    for (uint32_t frame = 0; frame < frames; ++frame) {
        job.renderer.draw(job.camera);
        progress.advance(1);
    }
    return host::summarize(job.renderer.take_stats());
}

}  // namespace

Report time_frames(const Job& job) {
    const Session session = open_session(job);
    job.renderer.resize(session.size, host::PixelFormat::display);
    lmb::Context& context = job.renderer.context();
    const std::vector<std::string> methods = real_time_methods(context);

    Progress progress(job, methods.size() * (uint64_t{2} * session.warmup + session.frames + dynamics_frames(session)));
    std::vector<MethodFigures> figures;
    for (const std::string& method : methods) {
        io::check(context, context.set_option("method", method.c_str()));
        play(job, session.warmup, progress);
        figures.push_back({method, play(job, session.frames, progress)});
    }
    job.renderer.resize(session.size);
    for (MethodFigures& each : figures) {
        io::check(context, context.set_option("method", each.method.c_str()));
        each.dynamics = measure_dynamics(job, session, progress);
    }
    return make_report(session, figures);
}

}  // namespace lambent::bench
