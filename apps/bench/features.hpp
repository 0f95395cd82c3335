// The benchmarks that time each feature through one interface, on a small scene and on a large one.
#pragma once

#include <array>
#include <filesystem>

#include "bench/bench.hpp"
#include "bench/crowd.hpp"
#include "io/scene2d.hpp"

namespace lambent::bench {

struct FeatureJob {
    std::optional<uint32_t> device;  // none for the fastest
    std::vector<std::string> only;   // words that "FEATURE SCALE" must all contain
    bool json = false;
    std::function<void(const std::string&)> on_start;  // of each feature at each scale; may be empty
};

// What features are tried on.
struct Scale {
    const char* name;
    Crowd crowd;
    int side;             // of the 2D scene, and of textures
    VkExtent2D gpu_size;  // of the 3D picture
    VkExtent2D cpu_size;

    VkExtent2D size(const host::Device& device) const { return device.physical().is_cpu() ? cpu_size : gpu_size; }
    // Pillars and glowing tiles, and a lamp.
    io::Scene2d scene2d() const;
};

inline constexpr Scale scales[] = {{"small", {2'000, 10, 10}, 256, {640, 360}, {160, 90}},
                                   {"large", {1'000'000, 10'000, 1'000}, 1024, {1920, 1080}, {320, 180}}};

// A row for each feature at each scale.
class FeatureTable {
public:
    using Figures = std::array<double, 3>;

    // The columns' names are also their keys in JSON.
    FeatureTable(const FeatureJob& job, std::array<const char*, 3> columns) : job_(job), columns_(columns) {}

    // Calls `time` unless the job leaves this row out.
    void measure(const std::string& feature, const Scale& scale, const std::function<Figures()>& time);
    // As text or JSON, by the job. Refuses a job that left every row out.
    std::string report(const std::string& device) const;

private:
    struct Row {
        std::string feature;
        std::string scale;
        Figures figures;
    };

    const FeatureJob& job_;
    std::array<const char*, 3> columns_;
    std::vector<Row> rows_;
};

// Each kind of edit through the C API, and the frame after it, in 3D and 2D.
std::string time_api(const FeatureJob& job);
// Each command of `program`, from its start to its exit.
std::string time_commands(const FeatureJob& job, const std::filesystem::path& program);

}  // namespace lambent::bench
