#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace lambent {

struct Range {
    uint32_t first = 0;
    uint32_t count = 0;

    uint32_t end() const { return first + count; }
};

// Shares out the places of an array, in the first gap that fits.
class RangeAllocator {
public:
    // Where `take` would put that many.
    uint32_t next(uint32_t count) const {
        const auto gap = std::ranges::find_if(gaps_, [&](const Range& each) { return each.count >= count; });
        return gap == gaps_.end() ? end_ : gap->first;
    }

    // After this the next `take` cannot run out of memory. `give` never does.
    void prepare() {
        if (gaps_.capacity() <= taken_) gaps_.reserve(2 * taken_ + 1);
    }

    uint32_t take(uint32_t count) {
        if (count == 0) return 0;
        prepare();
        ++taken_;
        const uint32_t first = next(count);
        if (first == end_) {
            end_ += count;
        } else if (const auto gap = gap_from(first); gap->count == count) {
            gaps_.erase(gap);
        } else {
            *gap = {first + count, gap->count - count};
        }
        return first;
    }

    void give(Range range) {
        if (range.count == 0) return;
        --taken_;
        auto after = gap_from(range.first);
        if (after != gaps_.end() && after->first == range.end()) {
            range.count += after->count;
            after = gaps_.erase(after);
        }
        if (after != gaps_.begin() && std::prev(after)->end() == range.first) {
            range = {std::prev(after)->first, std::prev(after)->count + range.count};
            after = gaps_.erase(std::prev(after));
        }
        if (range.end() == end_) {
            end_ = range.first;
        } else {
            gaps_.insert(after, range);
        }
    }

    // How long the array must be.
    uint32_t end() const { return end_; }

private:
    std::vector<Range>::iterator gap_from(uint32_t first) {
        return std::ranges::lower_bound(gaps_, first, {}, &Range::first);
    }

    std::vector<Range> gaps_;  // rising, and never adjacent
    size_t taken_ = 0;
    uint32_t end_ = 0;
};

}  // namespace lambent
