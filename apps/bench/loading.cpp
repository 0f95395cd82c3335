#include "bench/loading.hpp"

#include <cmath>
#include <ctime>
#include <random>

#include "bench/tools.hpp"
#include "io/file.hpp"
#include "io/gltf/writer.hpp"

namespace lambent::bench {
namespace {

constexpr float crowd_side_m = 100.0f;

float hill_height_m(float x, float z) {
    return std::sin(0.7f * x) * std::cos(0.9f * z) - 1.0f;
}

nlohmann::json add_hills(io::gltf::Writer& file, uint32_t triangles) {
    const auto cells = static_cast<uint32_t>(std::ceil(std::sqrt(triangles / 2.0)));
    const float cell_m = crowd_side_m / static_cast<float>(cells);
    std::vector<float> positions;
    std::vector<uint32_t> indices;
    for (uint32_t row = 0, i = 0; row <= cells; ++row) {
        for (uint32_t column = 0; column <= cells; ++column, ++i) {
            const float x = cell_m * static_cast<float>(column);
            const float z = cell_m * static_cast<float>(row);
            positions.insert(positions.end(), {x, hill_height_m(x, z), z});
            if (row == cells || column == cells) continue;
            indices.insert(indices.end(), {i, i + cells + 1, i + 1, i + 1, i + cells + 1, i + cells + 2});
        }
    }
    return {{"attributes", {{"POSITION", file.add("VEC3", positions)}}}, {"indices", file.add("SCALAR", indices)}};
}

// An octahedron.
nlohmann::json add_rock(io::gltf::Writer& file) {
    constexpr float r = 0.1f;
    const size_t positions = file.add<float>("VEC3", {r, 0, 0, 0, 0, -r, -r, 0, 0, 0, 0, r, 0, r, 0, 0, -r, 0});
    const size_t indices =
        file.add<uint8_t>("SCALAR", {0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4, 1, 0, 5, 2, 1, 5, 3, 2, 5, 0, 3, 5});
    return {{"attributes", {{"POSITION", positions}}}, {"indices", indices}};
}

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

std::string crowd_glb(const Crowd& crowd) {
    io::gltf::Writer file;
    file.root().update(nlohmann::json::parse(R"({
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [0.6, 0.6, 0.6, 1], "metallicFactor": 0}}],
        "cameras": [{"type": "perspective", "perspective": {"yfov": 0.9, "znear": 0.1}}],
        "nodes": [{"mesh": 0}, {"camera": 0, "translation": [50, 60, 130], "rotation": [-0.3420201, 0, 0, 0.9396926]}],
        "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point", "intensity": 2}]}}})"));
    for (nlohmann::json primitive : {add_hills(file, crowd.triangles), add_rock(file)}) {
        primitive["material"] = 0;
        file.append("meshes", {{"primitives", nlohmann::json::array({primitive})}});
    }
    std::mt19937 random(1);
    const auto scatter = [&](uint32_t count, nlohmann::json node, float height_m) {
        const auto coordinate = [&] { return crowd_side_m * static_cast<float>(random() % 65536) / 65536.0f; };
        for (uint32_t i = 0; i < count; ++i) {
            node["translation"] = {coordinate(), height_m, coordinate()};
            file.append("nodes", node);
        }
    };
    scatter(crowd.instances, {{"mesh", 1}}, 0.1f);
    scatter(crowd.lights, {{"extensions", {{"KHR_lights_punctual", {{"light", 0}}}}}}, 1.0f);
    return file.glb();
}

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
