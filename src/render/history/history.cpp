#include "render/history/history.hpp"

#include <algorithm>
#include <cmath>

#include "render/history/params.h"

namespace lambent::render {
namespace {

constexpr float watch_s = 1.0f;
// Light is far behind for this long after a large change begins.
constexpr float onset_s = 0.35f;
constexpr uint frames_to_measure = 3;  // a change, besides those in flight
constexpr float large_change = 0.05f;

}  // namespace

HistoryClock::HistoryClock(Options& options)
    : adaptive_(options.add<bool>({.name = "history.adaptive",
                                   .initial = true,
                                   .help = "Forget old light as fast as it is found to be changing. If false, "
                                           "history.steady always holds."})),
      changing_s_(
          options.add<float>({.name = "history.changing",
                              .initial = 0.5f,
                              .range = {0.0f, 10.0f},
                              .help = "The most seconds over which light is averaged while anything changes."})),
      steady_s_(options.add<float>({.name = "history.steady",
                                    .initial = 4.0f,
                                    .range = {0.0f, 100.0f},
                                    .help = "Seconds over which light is averaged once the scene holds still."})) {}

void HistoryClock::tick(gpu::Graph& graph, float delta_s) {
    if (!state_) {
        state_ = graph.buffer<HistoryState>();
        evidence_ = graph.buffer<vec3>(size_t{EVIDENCE_KINDS} * EVIDENCE_BINS);
    }
    onset_.age_s += delta_s;
    onset_.unmeasured_frames -= std::min(onset_.unmeasured_frames, 1u);
    onset_.large |= *measured_change_ > large_change;
    if (restart_ || (changed_ && since_change_s_ >= onset_s))
        onset_ = {.unmeasured_frames = graph.backend()->frames_in_flight + frames_to_measure,
                  .large = restart_ || urgent()};
    since_change_s_ = restart_ ? watch_s : changed_ ? 0.0f : since_change_s_ + delta_s;
    const float limit_s = restart_ ? 0.0f : changed_ ? 3.0f * *changing_s_ : INFINITY;
    restart_ = changed_ = false;

    graph.compute("history/tick")
        .write("history", state_)
        .write("evidence", evidence_)
        .params(TickParams{delta_s, *steady_s_, limit_s, *adaptive_})
        .dispatch(1);
    if (!watchful()) {
        measured_change_ = std::make_shared<float>();
        return;
    }
    graph.read_back(state_, [change = measured_change_](const void* data, gpu::FrameStats&) {
        *change = static_cast<const HistoryState*>(data)->change;
    });
}

bool HistoryClock::watchful() const {
    return *adaptive_ && since_change_s_ < watch_s;
}

bool HistoryClock::urgent() const {
    // A change may be large until the GPU has had time to say otherwise.
    const bool beginning = onset_.age_s < onset_s && (onset_.large || onset_.unmeasured_frames > 0);
    return *adaptive_ && (beginning || *measured_change_ > large_change);
}

void HistoryClock::add_to(gpu::Bundle& bundle) const {
    bundle.add({{"history", state_}, {"evidence", evidence_, true}});
}

}  // namespace lambent::render
