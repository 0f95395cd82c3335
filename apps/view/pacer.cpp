#include "view/pacer.hpp"

#include <cstdlib>

namespace lambent::view {
namespace {

constexpr double draft_budget_ms = 66.0;
constexpr uint32_t max_divisor = 6;
// A new size throws the picture's history away, so one odd frame must not bring it about.
constexpr int votes_needed = 3;

}  // namespace

void Pacer::restart(uint32_t drafts) {
    drafts_left_ = std::max(drafts_left_, drafts);
    sharp_drawn_ = 0;
}

void Pacer::stop() {
    drafts_left_ = 0;
    sharp_drawn_ = sharp_frames_;
}

std::optional<uint32_t> Pacer::next(bool user_active) {
    if (drafts_left_ > 0) {
        --drafts_left_;
        return divisor_;
    }
    if (settled() || (user_active && divisor_ > 1)) return std::nullopt;
    ++sharp_drawn_;
    return 1;
}

void Pacer::measured(double frame_ms) {
    if (sharp()) return;
    // The next size up is judged as if all of the time went on pixels, so that it is never too slow in turn.
    const double growth = divisor_ / std::max(divisor_ - 1.0, 1.0);
    const int vote = frame_ms > draft_budget_ms ? 1 : frame_ms * growth * growth < draft_budget_ms ? -1 : 0;
    votes_ = vote * votes_ > 0 ? votes_ + vote : vote;
    if (std::abs(votes_) < votes_needed) return;
    divisor_ = std::clamp(divisor_ + vote, 1u, max_divisor);
    votes_ = 0;
}

}  // namespace lambent::view
