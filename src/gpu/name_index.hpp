#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string_view>

namespace lambent::gpu {

// A hash table from names to their places in an array. Each pass looks up the dozens of names in
// its bundles, and its kernel has few of them, so searching would be most of the cost of recording a frame.
template <class Item, size_t slots = 256>
class NameIndex {
public:
    constexpr explicit NameIndex(std::span<const Item> items) : items_(items) {
        if (items.size() >= std::min<size_t>(slots, 256)) throw std::length_error("too many names");
        for (size_t i = 0; i < items.size(); ++i) {
            size_t slot = home(items[i].name);
            while (places_[slot] != 0) slot = (slot + 1) % slots;
            places_[slot] = static_cast<uint8_t>(i + 1);
        }
    }

    // Null if there is none. The name is not empty.
    const Item* find(std::string_view name) const {
        for (size_t slot = home(name); places_[slot] != 0; slot = (slot + 1) % slots) {
            const Item& item = items_[places_[slot] - 1];
            if (item.name == name) return &item;
        }
        return nullptr;
    }

private:
    // A few letters spread names well enough, and take no loop.
    static constexpr size_t home(std::string_view name) {
        const auto letter = [&](size_t i) { return static_cast<size_t>(name[i]); };
        return (name.size() * 61 + letter(0) * 29 + letter(name.size() / 2) * 7 + letter(name.size() - 1)) % slots;
    }

    std::span<const Item> items_;
    std::array<uint8_t, slots> places_{};  // from 1
};

}  // namespace lambent::gpu
