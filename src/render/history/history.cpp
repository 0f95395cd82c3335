#include "render/history/history.hpp"

#include <cmath>

#include "render/history/params.h"

namespace lambent::render {
namespace {

constexpr float watch_s = 1.0f;
// A change may be large until the GPU has had time to say otherwise.
constexpr float onset_s = 0.35f;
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
    since_onset_s_ = changed_ && since_change_s_ >= onset_s ? 0.0f : since_onset_s_ + delta_s;
    since_change_s_ = changed_ ? 0.0f : since_change_s_ + delta_s;
    if (restart_) {
        since_change_s_ = watch_s;
        since_onset_s_ = 0.0f;
    }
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
    return *adaptive_ && (since_onset_s_ < onset_s || *measured_change_ > large_change);
}

void HistoryClock::add_to(gpu::Bundle& bundle) const {
    bundle.add({{"history", state_}, {"evidence", evidence_, true}});
}

}  // namespace lambent::render
