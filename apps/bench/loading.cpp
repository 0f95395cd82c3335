#include "bench/loading.hpp"

#include <ctime>
#include <nlohmann/json.hpp>

#include "bench/crowd.hpp"
#include "bench/tools.hpp"
#include "io/file.hpp"

namespace lambent::bench {
namespace {

struct LoadFigures {
    double load_s = 0.0;   // reading the file, handing it to the library and choosing a view
    double total_s = 0.0;  // until the first frame is finished
    double frame_s = 0.0;  // that frame's time on the device
    double cpu_s = 0.0;    // of every thread, a CPU driver's included
    double gpu_memory_mib = 0.0;
    std::string device;
};

LoadFigures time_one_load(const LoadJob& job, const std::filesystem::path& path) {
    const Stopwatch watch;
    const std::clock_t cpu_start = std::clock();
    host::Renderer renderer;
    const lmb_camera camera = job.load(renderer.context(), path);
    const double load_s = watch.elapsed_s();
    renderer.attach(std::make_shared<host::Device>(host::DeviceDesc{.index = job.device}));
    renderer.resize(job.size.value_or(VkExtent2D{320, 180}), host::PixelFormat::display);
    renderer.draw(camera);
    const host::StatsSummary stats = host::summarize(renderer.take_stats());
    return {load_s,
            watch.elapsed_s(),
            stats.frame_ms / 1000.0,
            static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC,
            stats.gpu_memory_mib,
            renderer.device().physical().name()};
}

}  // namespace

Report time_loading(const LoadJob& job) {
    std::string device;
    std::string rows;
    nlohmann::ordered_json cases;
    const auto measure = [&](const std::string& name, const std::filesystem::path& path) {
        time_one_load(job, path);
        const LoadFigures figures = time_one_load(job, path);
        device = figures.device;
        rows += fmt::format("{:<22}{:>9.3f}{:>15.3f}{:>15.3f}{:>9.3f}{:>12.1f}\n", name, figures.load_s,
                            figures.total_s, figures.frame_s, figures.cpu_s, figures.gpu_memory_mib);
        cases[name] = {{"load_s", figures.load_s},
                       {"first_frame_s", figures.total_s},
                       {"on_device_s", figures.frame_s},
                       {"cpu_s", figures.cpu_s},
                       {"gpu_memory_mib", figures.gpu_memory_mib}};
    };
    const std::pair<const char*, Crowd> crowds[] = {
        {"262,000 triangles", {.triangles = 262'000}}, {"2,620,000 triangles", {.triangles = 2'620'000}},
        {"10,000 instances", {.instances = 10'000}},   {"100,000 instances", {.instances = 100'000}},
        {"1,000 lights", {.lights = 1'000}},           {"10,000 lights", {.lights = 10'000}}};
    if (job.scene) measure(job.scene->filename().string(), *job.scene);
    for (size_t i = 0; !job.scene && i < std::size(crowds); ++i) {
        const TemporaryFolder folder;
        io::write_text_file(folder / "crowd.glb", crowd_glb(crowds[i].second));
        measure(crowds[i].first, folder / "crowd.glb");
        if (job.on_progress) job.on_progress(static_cast<float>(i + 1) / std::size(crowds));
    }
    const nlohmann::ordered_json json{{"device", device}, {"cases", cases}};
    return {fmt::format("{}\n{:<22}{:>9}{:>15}{:>15}{:>9}{:>12}\n{}", device, "", "load s", "first frame s",
                        "on device s", "CPU s", "device MiB", rows),
            json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n"};
}

}  // namespace lambent::bench
