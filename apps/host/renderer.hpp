// A Lambent context tied to a device: the whole embedding contract, for a host with no window.
//
//     Renderer renderer;
//     ...                                           // options and scene, through renderer.context()
//     renderer.attach(std::make_shared<Device>());
//     renderer.resize({640, 360});
//     renderer.settle(camera);
//     std::vector<float> rgba = renderer.output().read_radiance();
#pragma once

#include <functional>
#include <lambent/lambent.hpp>
#include <memory>
#include <optional>

#include "host/commands.hpp"
#include "host/error.hpp"
#include "host/frame_stats.hpp"
#include "host/output_image.hpp"

namespace lambent::host {

class Renderer {
public:
    static constexpr float default_delta_s = 1.0f / 60.0f;

    // Needs no GPU, so that bad options and scenes are refused before one is opened.
    Renderer();

    lmb::Context& context() { return context_; }

    // Once, before anything below. Renderers on one thread may share a device.
    void attach(std::shared_ptr<const Device> device);
    const Device& device() const;

    // Makes the image that draw and settle write.
    void resize(VkExtent2D extent, PixelFormat format = PixelFormat::radiance);
    const OutputImage& output() const { return output_.value(); }

    // Submits one real-time frame, without waiting for it.
    void draw(const lmb_camera& camera, float delta_s = default_delta_s);
    // Submits frames until the picture has settled, reporting from 0 to 1 after each.
    void settle(const lmb_camera& camera, const std::function<void(float)>& on_progress = {});
    // Submits a batch of rays, whose `struct_size` and `commands` are filled in here.
    void trace(lmb_ray_batch batch);

    // Waits for every submitted frame, and returns the statistics of those not yet taken, oldest first.
    std::vector<FrameStats> take_stats();

private:
    void submit_frame(const lmb_camera& camera, float delta_s, bool still);
    void submit(const std::function<lmb_result(VkCommandBuffer)>& record);
    void collect_stats();

    // Destroyed from the bottom up: the ring waits for the GPU, and the device outlives all that was made on it.
    std::shared_ptr<const Device> device_;
    std::optional<OutputImage> output_;
    lmb::Context context_;
    std::optional<CommandRing> ring_;
    std::vector<FrameStats> stats_;
};

}  // namespace lambent::host
