// What a windowless host does for a 3D or a 2D context: lends it a device, submits its frames, and keeps their
// statistics.
#pragma once

#include <functional>
#include <memory>
#include <new>
#include <optional>
#include <utility>

#include "host/commands.hpp"
#include "host/error.hpp"
#include "host/frame_stats.hpp"
#include "host/output_image.hpp"

namespace lambent::host {

// Changes what a context is told of its device.
using Lend = std::function<void(lmb_device_desc&, lmb_device_extras&)>;

template <class Context>
class Client {
public:
    // Needs no GPU, so that bad options and scenes are refused before one is opened.
    Client() {
        if (!context_) throw std::bad_alloc();
    }

    Context& context() { return context_; }

    // Once, before anything below. Clients on one thread may share a device.
    void attach(std::shared_ptr<const Device> device, const Lend& lend = {}) {
        const std::u8string cache_path = device->pipeline_cache_path().u8string();
        lmb_device_desc desc{
            .struct_size = sizeof(lmb_device_desc),
            .get_instance_proc_addr = vkGetInstanceProcAddr,
            .instance = device->instance(),
            .physical_device = device->physical().handle,
            .device = device->handle(),
            .queue_family = device->queue_family(),
            .frames_in_flight = frames_in_flight,
            .pipeline_cache_path = cache_path.empty() ? nullptr : reinterpret_cast<const char*>(cache_path.c_str())};
        lmb_device_extras extras = device->extras();
        if (lend) lend(desc, extras);
        if constexpr (requires { context_.set_device_extras(extras); })
            check(context_, context_.set_device_extras(extras));
        check(context_, context_.attach_device(desc));
        device_ = std::move(device);
        ring_.emplace(*device_);
    }
    bool attached() const { return device_ != nullptr; }
    const Device& device() const {
        if (!device_) throw Error("the renderer has no device; call attach first");
        return *device_;
    }

    // Makes the image that frames write.
    void resize(VkExtent2D extent, PixelFormat format = PixelFormat::radiance) {
        ring_.value().wait();
        output_.emplace(device(), extent, format);
    }
    const OutputImage& output() const { return output_.value(); }

    // Waits for every submitted frame, and tells the context so.
    void finish() {
        ring_.value().wait();
        check(context_, context_.frames_finished());
        collect_stats();
    }
    // Finishes, and returns the statistics of the frames not yet taken, oldest first.
    std::vector<FrameStats> take_stats() {
        finish();
        return std::exchange(stats_, {});
    }

protected:
    void submit(const std::function<lmb_result(VkCommandBuffer)>& record) {
        ring_.value().submit([&](VkCommandBuffer commands) { check(context_, record(commands)); });
        collect_stats();  // the context keeps only the latest few
    }

    // Destroyed from the bottom up: the ring waits for the GPU, and the device outlives all that was made on it.
    std::shared_ptr<const Device> device_;
    std::optional<OutputImage> output_;
    Context context_;
    std::optional<CommandRing> ring_;
    std::vector<FrameStats> stats_;

private:
    void collect_stats() {
        auto stats = lmb::make<lmb_frame_stats>();
        while (context_.pop_frame_stats(stats)) stats_.push_back(copy_stats(stats));
    }
};

}  // namespace lambent::host
