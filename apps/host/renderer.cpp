#include "host/renderer.hpp"

namespace lambent::host {

void Renderer::share(Renderer& other) {
    check(other.context_, other.context_.create_view(context_));
    device_ = other.device_;
    ring_.emplace(*device_);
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

}  // namespace lambent::host
