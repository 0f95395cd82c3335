#pragma once

#include <cstdint>
#include <limits>
#include <unordered_map>
#include <vector>

#include "core/error.hpp"

namespace lambent {

// An array of things that the host names by handles. Handles are never used again; the slots that kernels index are.
// A call that throws changes nothing.
template <class T>
class Slots {
public:
    // `kind` and `user` are nouns for messages.
    Slots(const char* kind, const char* user, uint32_t first_handle = 1)
        : kind_(kind), user_(user), next_handle_(first_handle) {}

    // Returns its slot.
    uint32_t add(T item) {
        require(next_handle_ < std::numeric_limits<uint32_t>::max(), "every {} handle has been used", kind_);
        if (free_.empty() && free_.capacity() <= size()) {
            items_.reserve(2 * items_.size() + 1);
            entries_.reserve(2 * items_.size() + 1);
            free_.reserve(2 * items_.size() + 1);
        }
        const uint32_t slot = free_.empty() ? size() : free_.back();
        slots_.emplace(next_handle_, slot);
        if (free_.empty()) {
            items_.push_back(std::move(item));
            entries_.emplace_back();
        } else {
            items_[slot] = std::move(item);
            free_.pop_back();
        }
        entries_[slot] = {next_handle_++, 0, ++stamp_};
        return slot;
    }

    // Returns what the slot held, and leaves `vacancy` there.
    T remove(uint32_t handle, T vacancy = {}) {
        const uint32_t slot = slot_of(handle);
        require(entries_[slot].users == 0, "{} {} is still used by a {}", kind_, handle, user_);
        slots_.erase(handle);
        free_.push_back(slot);
        entries_[slot] = {0, 0, ++stamp_};
        return std::exchange(items_[slot], std::move(vacancy));
    }

    uint32_t slot_of(uint32_t handle) const {
        const auto found = slots_.find(handle);
        if (found != slots_.end()) return found->second;
        require(handle > 0 && handle < next_handle_, "there is no {} {}", kind_, handle);
        fail(LMB_ERROR_INVALID, "{} {} has been removed", kind_, handle);
    }
    bool contains(uint32_t handle) const { return slots_.contains(handle); }
    // 0 if the slot is vacant, or there is no such slot.
    uint32_t handle_at(uint32_t slot) const { return slot < size() ? entries_[slot].handle : 0; }
    uint32_t next_handle() const { return next_handle_; }

    // What has users cannot be removed.
    void count_users(uint32_t slot, int added) { entries_[slot].users += added; }

    // Adding, removing and touching raise the stamp.
    void touch(uint32_t slot) { entries_[slot].stamp = ++stamp_; }
    uint64_t stamp() const { return stamp_; }
    std::vector<uint32_t> changed_since(uint64_t stamp) const {
        std::vector<uint32_t> changed;
        for (uint32_t slot = 0; stamp < stamp_ && slot < size(); ++slot) {
            if (entries_[slot].stamp > stamp) changed.push_back(slot);
        }
        return changed;
    }

    T& operator[](uint32_t slot) { return items_[slot]; }
    const T& operator[](uint32_t slot) const { return items_[slot]; }
    const std::vector<T>& items() const { return items_; }
    uint32_t size() const { return static_cast<uint32_t>(items_.size()); }
    auto begin() const { return items_.begin(); }
    auto end() const { return items_.end(); }

private:
    struct Entry {
        uint32_t handle = 0;
        int users = 0;
        uint64_t stamp = 0;
    };

    const char* kind_;
    const char* user_;
    uint32_t next_handle_;
    uint64_t stamp_ = 0;
    std::vector<T> items_;
    std::vector<Entry> entries_;
    std::vector<uint32_t> free_;
    std::unordered_map<uint32_t, uint32_t> slots_;
};

}  // namespace lambent
