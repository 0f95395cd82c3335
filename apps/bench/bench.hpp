// The benchmarks behind `lambent bench`. The caller sets the options and builds the scene; a benchmark opens the
// device.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "host/renderer.hpp"
#include "io/placed_model.hpp"

namespace lambent::bench {

struct Job {
    host::Renderer& renderer;                    // holds the options and the scene, and is not yet attached
    std::vector<const io::PlacedModel*> models;  // all that the scene holds
    lmb_camera camera{};
    std::optional<uint32_t> device;          // none for the fastest
    std::optional<VkExtent2D> size;          // none for 1920x1080, or 320x180 if the device is a CPU
    std::optional<uint32_t> frames;          // timed frames or batches of each kind; none to suit the device
    std::optional<uint32_t> warmup;          // untimed ones before them; likewise
    std::function<void(float)> on_progress;  // from 0 to 1; may be empty
};

// The same figures twice. Each ends with a newline.
struct Report {
    std::string text;
    std::string json;
};

// Times the frames of each real-time method, and measures its response time and flicker.
Report time_frames(const Job& job);

// Times frames with no moving model, and with each of those in moving_models.hpp amid the scene. `pose` sets
// the scene to a share of the way through the timed frames, and returns the camera.
Report time_motion(const Job& job, const std::function<lmb_camera(double)>& pose);

// Times camera, probe and diffuse rays, one a pixel, and the driver's ray-tracing pipeline on the same rays if any.
Report time_rays(const Job& job);

}  // namespace lambent::bench
