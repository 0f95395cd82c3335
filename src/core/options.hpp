#pragma once

#include <lambent/lambent.h>

#include <array>
#include <cstdint>
#include <deque>
#include <functional>
#include <initializer_list>
#include <set>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace lambent {

enum class Preset { low, standard, high, classic };

// What the registry knows of one option. Every kind of value is held as a number; a choice as its index.
struct OptionEntry {
    const char* name;
    const char* help;
    lmb_option_type type;
    double min;
    double max;
    std::vector<const char*> choices;
    double initial;
    bool cosmetic;
    std::vector<std::pair<Preset, double>> presets;
    double value;
    std::string initial_text;
    std::string value_text;
};

// Reads an option's current value.
template <class T>
class Option {
public:
    explicit Option(const OptionEntry& entry) : entry_(&entry) {}
    T operator*() const {
        if constexpr (std::is_floating_point_v<T>) return static_cast<T>(entry_->value);
        return static_cast<T>(static_cast<int64_t>(entry_->value));
    }

private:
    const OptionEntry* entry_;
};

// T is bool, an integer, float, or an enum. With `choices`, its values count through them.
template <class T>
struct OptionSpec {
    const char* name;
    T initial;
    std::array<T, 2> range{};
    std::vector<const char*> choices{};
    std::initializer_list<std::pair<Preset, T>> presets{};
    bool cosmetic = false;  // changes how light is shown, not the light itself
    const char* help;
};

// Cosmetic options whose names the user makes up, under a prefix. Their values are text, and an empty one is unset.
struct OptionFamily {
    std::string_view prefix;
    const char* help;
    std::function<void(std::string_view name, std::string_view text)> check;  // throws to refuse the setting
};

// The registry: each option is declared once, and everything that shows or sets one goes through here.
class Options {
public:
    template <class T>
    Option<T> add(const OptionSpec<T>& spec) {
        OptionEntry entry{spec.name,
                          spec.help,
                          type_of<T>(),
                          number(spec.range[0]),
                          number(spec.range[1]),
                          spec.choices,
                          number(spec.initial),
                          spec.cosmetic};
        for (const auto& [preset, value] : spec.presets) entry.presets.emplace_back(preset, number(value));
        return Option<T>(insert(std::move(entry)));
    }

    void add_family(OptionFamily family) { families_.push_back(std::move(family)); }

    void set(std::string_view name, std::string_view text);
    void apply_preset(std::string_view name);

    // The members of families come last, in the order in which they were first set.
    const std::deque<OptionEntry>& entries() const { return entries_; }
    // Grows whenever a value changes.
    uint64_t revision() const { return revision_; }
    // Likewise, but not for cosmetic options.
    uint64_t lighting_revision() const { return lighting_revision_; }

private:
    template <class T>
    static constexpr lmb_option_type type_of() {
        if (std::is_same_v<T, bool>) return LMB_OPTION_BOOL;
        return std::is_integral_v<T> ? LMB_OPTION_INT : LMB_OPTION_FLOAT;
    }
    template <class T>
    static double number(T value) {
        return static_cast<double>(value);
    }

    const OptionEntry& insert(OptionEntry entry);
    void assign(OptionEntry& entry, double value);
    void set_member(const OptionFamily& family, std::string_view name, std::string_view text);

    std::deque<OptionEntry> entries_;  // a deque, so that entries never move
    std::vector<OptionFamily> families_;
    std::set<std::string, std::less<>> member_names_;
    uint64_t revision_ = 0;
    uint64_t lighting_revision_ = 0;
};

}  // namespace lambent
