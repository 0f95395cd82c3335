#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/features.hpp"
#include "bench/tools.hpp"
#include "io/file.hpp"

namespace lambent::bench {
namespace {

using Words = std::vector<std::string>;

FeatureTable::Figures time_process(Words words, const std::string& log) {
    std::vector<char*> arguments;
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
    const Stopwatch watch;
    pid_t child = 0;
    const int error = posix_spawn(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::system_error(error, std::generic_category(), "cannot run " + words[0]);

    int status = 0;
    rusage usage{};
    while (wait4(child, &status, 0, &usage) < 0) {
        if (errno != EINTR) throw std::system_error(errno, std::generic_category(), "cannot wait for " + words[0]);
    }
    const double wall_s = watch.elapsed_s();
    if (status != 0) throw std::runtime_error(fmt::format("{} failed: {}", words[1], io::as_text(io::read_file(log))));
    const auto seconds = [](timeval time) {
        return static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_usec);
    };
    return {wall_s, seconds(usage.ru_utime), seconds(usage.ru_stime)};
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
                return time_process(words, folder / "log.txt");
            });
        }
    }
    return table.report(device.physical().name());
}

}  // namespace lambent::bench
