// `lambent bench view`
#include "cli/commands.hpp"
#include "io/file.hpp"
#include "shell/rehearsal.hpp"
#include "view/viewer.hpp"

namespace lambent::view {

void Viewer::rehearse_scene(bench::FeatureTable& table, const bench::Scale& scale, const std::string& scene) {
    const shell::Rehearsal user{shell_, [&] { return frame(/*may_sleep=*/false); },
                                [&] { return session_.pacer().sharp() && waiting_.empty(); }};
    const bench::TemporaryFolder folder;
    const auto is_open = [&] { return session_.has_scene() && session_.stage().desc().scene.path == scene; };
    const auto open = [&] { return user.time([&](int) { console_.run("open " + scene); }, 1); };
    const auto feature = [&](const char* name, const std::function<bench::FeatureTable::Figures()>& time) {
        table.measure(name, scale, [&] {
            is_open() ? user.time([](int) {}, 1) : open();  // either waits for a sharp picture
            return time();
        });
    };
    // `line` is entered on each frame, with a growing number in place of {}.
    const auto typed = [&](const char* name, const char* line) {
        feature(name, [&] {
            const std::vector<lmb_instance>& instances = session_.stage().models().front().instances();
            editor_.select(instances.empty() ? 0 : instances.back());
            return user.time([&](int i) { console_.run(fmt::format(fmt::runtime(line), 0.05 * (i + 1))); });
        });
    };
    // Opening forgets flags such as --camera, so for the user's scene it comes last.
    const bool given = is_open();
    if (!given) table.measure("open", scale, open);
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
    if (given) table.measure("open", scale, open);
}

std::string Viewer::rehearse(const bench::FeatureJob& job) {
    bench::FeatureTable table(job, shell::Rehearsal::columns);
    if (session_.has_scene()) {
        rehearse_scene(table, {.name = "scene"}, session_.stage().desc().scene.path.string());
    } else {
        for (const bench::Scale& scale : bench::scales) {
            const bench::TemporaryFolder folder;
            io::write_text_file(folder / "crowd.glb", bench::crowd_glb(scale.crowd));
            rehearse_scene(table, scale, folder / "crowd.glb");
        }
    }
    return table.report(shell_.device()->physical().name());
}

}  // namespace lambent::view

void lambent::cli::bench_view(const bench::FeatureJob& job, const ShotDesc& desc, const char* const* /*argv*/) {
    ShotDesc shot = desc;
    shot.device = job.device;
    fmt::print("{}", lambent::view::Viewer(shot).rehearse(job));
}
