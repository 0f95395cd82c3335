// The benchmark of loading: from a file to its first frame.
#pragma once

#include <filesystem>

#include "bench/bench.hpp"

namespace lambent::bench {

struct LoadJob {
    // Sets a new context's options, loads the file into it, and gives the camera.
    std::function<lmb_camera(lmb::Context&, const std::filesystem::path&)> load;
    std::optional<std::filesystem::path> scene;  // none for crowds, each at one size and at ten times that
    std::optional<uint32_t> device;
    std::optional<VkExtent2D> size;  // none for 320x180
    std::function<void(float)> on_progress;
};

// Each file is loaded twice and timed the second time, when it and its pipelines are in their caches.
Report time_loading(const LoadJob& job);

}  // namespace lambent::bench
