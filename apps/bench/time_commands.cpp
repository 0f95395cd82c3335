#include "bench/features.hpp"
#include "bench/tools.hpp"
#include "io/process.hpp"

namespace lambent::bench {
namespace {

using Words = std::vector<std::string>;

FeatureTable::Figures time_process(const Words& words) {
    const Stopwatch watch;
    const io::Finished run = io::run_process(words);
    if (run.status != 0) throw std::runtime_error(fmt::format("{} failed: {}", words[1], run.messages));
    return {watch.elapsed_s(), run.user_s, run.system_s};
}

}  // namespace

std::string time_commands(const FeatureJob& job, const std::filesystem::path& program) {
    const host::Device device({.index = job.device});
    FeatureTable table(job, {"wall_s", "user_s", "system_s"});
    for (const Scale& scale : scales) {
        const TemporaryFolder folder;
        const std::string scene = folder / "crowd.glb";
        const std::string scene2d = folder / "flat";
        const std::string size = fmt::format("--size={}x{}", scale.size(device).width, scale.size(device).height);
        const std::string png = folder / "out.png";
        const std::pair<const char*, Words> commands[] = {
            {"render one frame", {"render", scene, size, "-o", png, "--frames=1"}},
            {"render a still", {"render", scene, size, "-o", png}},
            {"render a still to EXR", {"render", scene, size, "-o", folder / "out.exr"}},
            {"render 30 files", {"render", scene, size, "-o", folder / "%d.png", "--frames=30"}},
            {"render the reference", {"render", scene, size, "-o", png, "--method=reference"}},
            {"explain", {"explain", scene, size, "--pixel=80,60"}},
            {"audit", {"audit", scene, size}},
            {"compare", {"compare", scene, size, "-o", folder / "out.html"}},
            {"render2d", {"render2d", scene2d, "-o", png}},
            {"explain in 2D", {"explain", scene2d, "--pixel=80,60"}}};
        for (const auto& command : commands) {
            table.measure(command.first, scale, [&] {
                if (!std::filesystem::exists(scene)) {
                    io::write_text_file(scene, crowd_glb(scale.crowd));
                    io::write_scene2d(scene2d, scale.scene2d());
                }
                Words words = command.second;
                words.insert(words.begin(), program);
                if (job.device) words.push_back(fmt::format("--device={}", *job.device));
                return time_process(words);
            });
        }
    }
    return table.report(device.physical().name());
}

}  // namespace lambent::bench
