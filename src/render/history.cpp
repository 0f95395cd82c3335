#include "render/history.hpp"

#include <algorithm>
#include <cmath>

#include "render/frame.h"

namespace lambent::render {
namespace {

constexpr float time_constants_held = 3.0f;
constexpr float total_fade = 32.0f;  // e^-32 is nothing in single precision

}  // namespace

HistoryClock::HistoryClock(Options& options)
    : changing_s_(options.add<float>(
          {.name = "history.changing",
           .initial = 0.4f,
           .range = {0.0f, 10.0f},
           .help =
               "Seconds over which bounced light is averaged while the scene changes. Higher is smoother but lags."})),
      steady_s_(
          options.add<float>({.name = "history.steady",
                              .initial = 4.0f,
                              .range = {0.0f, 100.0f},
                              .help = "Seconds over which bounced light is averaged once the scene holds still."})) {}

void HistoryClock::restart() {
    steady_for_s_ = 0.0f;
}

void HistoryClock::lighting_changed() {
    steady_for_s_ = std::min(steady_for_s_, time_constants_held * *changing_s_);
}

void HistoryClock::advance(float delta_s) {
    const float time_constant_s = std::min(steady_for_s_ / time_constants_held, *steady_s_);
    const float fade = delta_s < total_fade * time_constant_s ? delta_s / time_constant_s : total_fade;
    ticks_ += static_cast<uint32_t>(std::ceil(fade * CLOCK_TICKS));
    steady_for_s_ += delta_s;
}

}  // namespace lambent::render
