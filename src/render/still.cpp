#include "render/still.hpp"

#include <algorithm>
#include <numeric>

namespace lambent::render {
namespace {

constexpr size_t min_spread_frames = 18;
constexpr size_t max_spread_frames = 4096;  // a white closed room never settles
constexpr uint32_t usual_average_frames = 64;
constexpr uint32_t cpu_average_frames = 24;
constexpr uint32_t usual_samples = 32;
constexpr uint32_t least_samples = 8;
constexpr uint32_t cpu_camera_rays = 720 * 405 * usual_samples;

}  // namespace

Still::Still(Options& options)
    : average_frames_(options.add<uint32_t>(
          {.name = "still.frames",
           .initial = 0,
           .range = {0, 100000},
           .presets = {{Preset::low, 32}, {Preset::high, 256}},
           .cosmetic = true,
           .help = "Frames over which a still averages its bounced light. 0 means 64, or 24 on a CPU."})),
      samples_(options.add<uint32_t>({.name = "still.samples",
                                      .initial = 0,
                                      .range = {0, 100000},
                                      .presets = {{Preset::low, 8}, {Preset::high, 128}},
                                      .cosmetic = true,
                                      .help = "Camera rays for each pixel of a still. 0 means 32; on a CPU, fewer in a "
                                              "picture larger than 720x405, down to 8."})),
      paths_(options.add<uint32_t>({.name = "still.paths",
                                    .initial = 256,
                                    .range = {1, 1000000},
                                    .presets = {{Preset::low, 64}, {Preset::high, 4096}},
                                    .cosmetic = true,
                                    .help = "Paths for each pixel of a still by the method 'reference'."})) {}

void Still::restart(Route route, uvec2 size, bool on_cpu) {
    route_ = route;
    size_ = size;
    on_cpu_ = on_cpu;
    phase_ = route == Route::gathered ? Phase::spread : Phase::pixels;
    frames_ = 0;
    readings_ = std::make_shared<std::vector<float>>();
}

uint32_t Still::average_frames() const {
    if (*average_frames_ > 0) return *average_frames_;
    return on_cpu_ ? cpu_average_frames : usual_average_frames;
}

uint32_t Still::pixel_frames() const {
    if (route_ == Route::path_traced) return *paths_;
    if (*samples_ > 0) return *samples_;
    return on_cpu_ ? std::clamp(cpu_camera_rays / (size_.x * size_.y), least_samples, usual_samples) : usual_samples;
}

// Comparing thirds of the whole run, not single frames, sees through noise and notices slow growth.
bool Still::has_spread() const {
    if (frames_ >= max_spread_frames) return true;
    if (readings_->size() < min_spread_frames) return false;
    const auto third = std::ssize(*readings_) / 3;
    const auto end = readings_->end();
    return std::accumulate(end - third, end, 0.0) <= 1.02 * std::accumulate(end - 2 * third, end - third, 0.0);
}

void Still::step() {
    const Phase before = phase_;
    if (before == Phase::spread && has_spread()) phase_ = Phase::average;
    if (before == Phase::average && frames_ >= average_frames()) phase_ = Phase::pixels;
    frames_ = phase_ == before ? frames_ + 1 : 1;
}

float Still::progress() const {
    const auto share = [&](uint32_t of) { return static_cast<float>(std::min(frames_, of)) / static_cast<float>(of); };
    if (route_ != Route::gathered) return share(pixel_frames());
    if (phase_ == Phase::spread) return 0.125f * share(frames_ + min_spread_frames);
    return phase_ == Phase::average ? 0.125f + 0.375f * share(average_frames()) : 0.5f + 0.5f * share(pixel_frames());
}

}  // namespace lambent::render
