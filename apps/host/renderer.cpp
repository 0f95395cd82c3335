#include "host/renderer.hpp"

#include <new>
#include <utility>

namespace lambent::host {

Renderer::Renderer() {
    if (!context_) {
        throw std::bad_alloc();
    }
}

void Renderer::attach(std::shared_ptr<const Device> device) {
    const std::u8string cache_path = device->pipeline_cache_path().u8string();
    const lmb_device_desc desc{
        .struct_size = sizeof(lmb_device_desc),
        .get_instance_proc_addr = vkGetInstanceProcAddr,
        .instance = device->instance(),
        .physical_device = device->physical().handle,
        .device = device->handle(),
        .queue_family = device->queue_family(),
        .frames_in_flight = frames_in_flight,
        .pipeline_cache_path = cache_path.empty() ? nullptr : reinterpret_cast<const char*>(cache_path.c_str())};
    check(context_, context_.attach_device(desc));
    device_ = std::move(device);
    ring_.emplace(*device_);
}

const Device& Renderer::device() const {
    if (!device_) {
        throw Error("the renderer has no device; call attach first");
    }
    return *device_;
}

void Renderer::resize(VkExtent2D extent, PixelFormat format) {
    ring_.value().wait();
    output_.emplace(device(), extent, format);
}

void Renderer::draw(const lmb_camera& camera, float delta_s) {
    submit_frame(camera, delta_s, false);
}

void Renderer::settle(const lmb_camera& camera, const std::function<void(float)>& on_progress) {
    float progress = 0;
    while (progress < 1) {
        submit_frame(camera, default_delta_s, true);
        progress = context_.still_progress();
        if (on_progress) {
            on_progress(progress);
        }
    }
}

void Renderer::trace(lmb_ray_batch batch) {
    batch.struct_size = sizeof(lmb_ray_batch);
    submit([&](VkCommandBuffer commands) {
        batch.commands = commands;
        return context_.record_rays(batch);
    });
}

std::vector<FrameStats> Renderer::take_stats() {
    ring_.value().wait();
    check(context_, context_.frames_finished());
    collect_stats();
    return std::exchange(stats_, {});
}

void Renderer::submit_frame(const lmb_camera& camera, float delta_s, bool still) {
    submit([&](VkCommandBuffer commands) {
        return context_.record_frame({.struct_size = sizeof(lmb_frame),
                                      .commands = commands,
                                      .camera = camera,
                                      .output = output().target(),
                                      .delta_time = delta_s,
                                      .still = still});
    });
}

void Renderer::submit(const std::function<lmb_result(VkCommandBuffer)>& record) {
    ring_.value().submit([&](VkCommandBuffer commands) { check(context_, record(commands)); });
    collect_stats();  // the context keeps only the latest few
}

void Renderer::collect_stats() {
    auto stats = lmb::make<lmb_frame_stats>();
    while (context_.pop_frame_stats(stats)) {
        stats_.push_back(copy_stats(stats));
    }
}

}  // namespace lambent::host
