// `lambent bench paint`
#include "cli/commands.hpp"
#include "paint/editor.hpp"
#include "shell/rehearsal.hpp"

namespace lambent::paint {

std::string Editor::rehearse(const bench::FeatureJob& job) {
    const shell::Rehearsal user{shell_, [&] { return frame(/*may_sleep=*/false); }, [&] { return solves_left_ == 0; }};
    bench::FeatureTable table(job, shell::Rehearsal::columns);
    cursor_light_ = false;
    for (const bench::Scale& scale : bench::scales) {
        const bench::TemporaryFolder folder;
        const std::string scene = folder / "flat";
        io::write_scene2d(scene, scale.scene2d());
        const auto once = [&](const std::function<void()>& action) { return user.time([&](int) { action(); }, 1); };
        const auto open = [&] { return once([&] { start_on(Document(io::read_scene2d({scene})), scene); }); };
        const auto feature = [&](const char* name, const std::function<bench::FeatureTable::Figures()>& time) {
            table.measure(name, scale, [&] {
                if (folder_ != scene) open();
                return time();
            });
        };
        const auto draw_with = [&](Tool tool) {
            tool_ = tool;
            return user.sweep(/*pressed=*/true);
        };
        const auto hover_with = [&](bool& setting) {
            setting = true;
            const auto figures = user.sweep(/*pressed=*/false);
            setting = false;
            return figures;
        };
        table.measure("open", scale, open);
        feature("brush", [&] { return draw_with(Tool::brush); });
        feature("rectangle", [&] { return draw_with(Tool::rectangle); });
        feature("undo", [&] {
            if (!document_.unsaved()) draw_with(Tool::brush);
            return once([&] { document_.undo(); });
        });
        feature("light at the cursor", [&] { return hover_with(cursor_light_); });
        feature("rays at the cursor", [&] { return hover_with(show_rays_); });
        feature("save", [&] { return once([&] { save(scene); }); });
        feature("export", [&] { return once([&] { export_picture(folder / "out.png"); }); });
    }
    return table.report(shell_.device()->physical().name());
}

}  // namespace lambent::paint

void lambent::cli::bench_paint(const bench::FeatureJob& job, const char* const* /*argv*/) {
    fmt::print("{}", lambent::paint::Editor({.device = job.device}).rehearse(job));
}
