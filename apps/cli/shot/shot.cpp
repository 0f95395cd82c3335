#include "cli/shot/shot.hpp"

#include "cli/shot/settings.hpp"
#include "cli/shot/terminal.hpp"

namespace lambent::cli {
namespace {

float fraction_done(size_t frame, size_t frames) {
    return static_cast<float>(frame + 1) / static_cast<float>(frames);
}

}  // namespace

Shot::Shot(const ShotDesc& desc)
    : size_(desc.size.value_or(default_size)), device_(desc.device), timeline_(desc.timeline) {
    if (timeline_.still() && (desc.stage.camera_end || desc.stage.sun_end)) {
        io::refuse("{} needs frames to move over: add --frames N or --time A:B",
                   desc.stage.camera_end ? "--camera-end" : "--sun-end");
    }
    apply_settings(renderer_.context(), desc.settings);
    stage_.emplace(renderer_.context(), desc.stage, timeline_.start().time_s,
                   static_cast<double>(size_.width) / size_.height);
    if (stage_->display_settings().empty()) return;
    apply_settings(renderer_.context(), {.settings = stage_->display_settings()});
    apply_settings(renderer_.context(), desc.settings);  // the user's own come last
}

void Shot::open(host::PixelFormat format) {
    renderer_.attach(std::make_shared<host::Device>(host::DeviceDesc{.index = device_}));
    renderer_.resize(size_, format);
}

host::StatsSummary Shot::play(const std::function<void(uint32_t)>& on_frame, const std::vector<bool>& drawn) {
    std::vector<uint32_t> frames;
    for (uint32_t frame = 0; frame < timeline_.frames(); ++frame) {
        if (drawn.empty() || drawn[frame]) frames.push_back(frame);
    }
    warm_up(frames.at(0) == 0 ? timeline_.start() : timeline_.at(frames[0]));
    ProgressBar bar("rendering");
    for (uint32_t i = 0; i < frames.size(); ++i) {
        const uint32_t frame = frames[i];
        const lmb_camera camera = stage_->pose(timeline_.at(frame));
        if (timeline_.still()) {
            renderer_.settle(camera, [&](float fraction) { bar.show(fraction); });
        } else {
            renderer_.draw(camera, static_cast<float>(timeline_.step_s()));
            bar.show(fraction_done(i, frames.size()));
        }
        if (on_frame) on_frame(frame);
    }
    return host::summarize(renderer_.take_stats());
}

void Shot::warm_up(const Moment& moment) {
    ProgressBar bar("warming up");
    const lmb_camera camera = stage_->pose(moment);
    for (uint32_t frame = 0; frame < timeline_.warmup(); ++frame) {
        renderer_.draw(camera, static_cast<float>(timeline_.step_s()));
        bar.show(fraction_done(frame, timeline_.warmup()));
    }
    renderer_.take_stats();  // so that these frames are not timed
}

}  // namespace lambent::cli
