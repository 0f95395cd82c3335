// `lambent bench view`
#include "cli/commands.hpp"
#include "io/file.hpp"
#include "shell/rehearsal.hpp"
#include "view/viewer.hpp"

namespace lambent::view {

std::string Viewer::rehearse(const bench::FeatureJob& job) {
    const shell::Rehearsal user{shell_, [&] { return frame(/*may_sleep=*/false); },
                                [&] { return session_.pacer().sharp() && waiting_.empty(); }};
    bench::FeatureTable table(job, shell::Rehearsal::columns);
    for (const bench::Scale& scale : bench::scales) {
        const bench::TemporaryFolder folder;
        const std::string scene = folder / "crowd.glb";
        io::write_text_file(scene, bench::crowd_glb(scale.crowd));
        const auto open = [&] { return user.time([&](int) { console_.run("open " + scene); }, 1); };
        const auto feature = [&](const char* name, const std::function<bench::FeatureTable::Figures()>& time) {
            table.measure(name, scale, [&] {
                if (!session_.has_scene() || session_.stage().desc().scene.path != scene) open();
                return time();
            });
        };
        // `line` is entered on each frame, with a growing number in place of {}.
        const auto typed = [&](const char* name, const char* line) {
            feature(name, [&] {
                editor_.select(session_.stage().models().front().instances().back());
                return user.time([&](int i) { console_.run(fmt::format(fmt::runtime(line), 0.05 * (i + 1))); });
            });
        };
        table.measure("open", scale, open);
        feature("orbit", [&] { return user.sweep(/*pressed=*/true); });
        feature("inspect pixels", [&] {
            debugger_.set_on(true);
            const auto figures = user.sweep(/*pressed=*/false);
            debugger_.set_on(false);
            return figures;
        });
        typed("move an object", "move {},0,0");
        typed("change a material", "color {},0.5,0.5");
        typed("change the exposure", "exposure.stops {}");
        feature("export", [&] { return user.time([&](int) { console_.run("export " + folder / "out.png"); }, 1); });
    }
    return table.report(shell_.device()->physical().name());
}

}  // namespace lambent::view

void lambent::cli::bench_view(const bench::FeatureJob& job, const char* const* /*argv*/) {
    fmt::print("{}", lambent::view::Viewer({.device = job.device}).rehearse(job));
}
