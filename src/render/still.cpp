#include "render/still.hpp"

#include <algorithm>
#include <numeric>

namespace lambent::render {
namespace {

constexpr size_t min_spread_frames = 18;
constexpr size_t max_spread_frames = 4096;  // a white closed room never settles

}  // namespace

Still::Still(Options& options)
    : average_frames_(options.add<uint32_t>({.name = "still.frames",
                                             .initial = 64,
                                             .range = {1, 100000},
                                             .presets = {{Preset::low, 32}, {Preset::high, 256}},
                                             .cosmetic = true,
                                             .help = "Frames over which a still averages its bounced light."})),
      samples_(options.add<uint32_t>({.name = "still.samples",
                                      .initial = 32,
                                      .range = {1, 100000},
                                      .presets = {{Preset::low, 8}, {Preset::high, 128}},
                                      .cosmetic = true,
                                      .help = "Camera rays for each pixel of a still."})),
      paths_(options.add<uint32_t>({.name = "still.paths",
                                    .initial = 256,
                                    .range = {1, 1000000},
                                    .presets = {{Preset::low, 64}, {Preset::high, 4096}},
                                    .cosmetic = true,
                                    .help = "Paths for each pixel of a still by the method 'reference'."})) {}

void Still::restart(Route route) {
    route_ = route;
    phase_ = route == Route::gathered ? Phase::spread : Phase::pixels;
    frames_ = 0;
    readings_ = std::make_shared<std::vector<float>>();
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
    if (before == Phase::average && frames_ >= *average_frames_) phase_ = Phase::pixels;
    frames_ = phase_ == before ? frames_ + 1 : 1;
}

float Still::progress() const {
    const auto share = [&](uint32_t of) { return static_cast<float>(std::min(frames_, of)) / static_cast<float>(of); };
    if (route_ != Route::gathered) return share(pixel_frames());
    if (phase_ == Phase::spread) return 0.125f * share(frames_ + min_spread_frames);
    return phase_ == Phase::average ? 0.125f + 0.375f * share(*average_frames_) : 0.5f + 0.5f * share(pixel_frames());
}

}  // namespace lambent::render
