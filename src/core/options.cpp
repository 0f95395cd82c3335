#include "core/options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/error.hpp"
#include "core/nearest.hpp"

namespace lambent {
namespace {

const std::vector<const char*> preset_names = {"low", "default", "high", "classic"};

std::string to_text(const OptionEntry& entry, double value) {
    if (!entry.choices.empty()) return entry.choices[static_cast<size_t>(value)];
    if (entry.type == LMB_OPTION_FLOAT) return fmt::to_string(static_cast<float>(value));
    return fmt::to_string(static_cast<int64_t>(value));
}

size_t parse_choice(std::string_view what, const std::vector<const char*>& choices, std::string_view text) {
    const auto found = std::find(choices.begin(), choices.end(), text);
    require(found != choices.end(), "{} is '{}'{}, but must be one of: {}", what, text, suggestion(text, choices),
            fmt::join(choices, ", "));
    return static_cast<size_t>(found - choices.begin());
}

template <class Entries>
std::vector<std::string_view> names_of(const Entries& entries) {
    std::vector<std::string_view> names;
    names.reserve(entries.size());
    for (const OptionEntry& entry : entries) names.emplace_back(entry.name);
    return names;
}

double parse(const OptionEntry& entry, std::string_view text) {
    const std::string what = fmt::format("option {}", entry.name);
    if (entry.type == LMB_OPTION_BOOL && (text == "0" || text == "1")) return text == "1" ? 1.0 : 0.0;
    if (!entry.choices.empty()) return static_cast<double>(parse_choice(what, entry.choices, text));

    double value = 0.0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    const bool whole = entry.type == LMB_OPTION_INT;
    // The range is declared in floats, so "0.1" must be compared as the float it becomes.
    if (!whole) value = static_cast<float>(value);
    require(error == std::errc() && end == text.data() + text.size() && value >= entry.min && value <= entry.max &&
                (!whole || value == std::floor(value)),
            "{} is '{}', but must be a {} from {} to {}", what, text, whole ? "whole number" : "number",
            to_text(entry, entry.min), to_text(entry, entry.max));
    return value;
}

}  // namespace

const OptionEntry& Options::insert(OptionEntry entry) {
    if (!entry.choices.empty()) entry.type = LMB_OPTION_CHOICE;
    if (entry.type == LMB_OPTION_BOOL) entry.choices = {"false", "true"};
    entry.value = entry.initial;
    entry.value_text = entry.initial_text = to_text(entry, entry.initial);
    return entries_.emplace_back(std::move(entry));
}

void Options::assign(OptionEntry& entry, double value) {
    if (value == entry.value) return;
    entry.value = value;
    entry.value_text = to_text(entry, value);
    ++revision_;
    if (!entry.cosmetic) ++lighting_revision_;
}

void Options::set_member(const OptionFamily& family, std::string_view name, std::string_view text) {
    auto entry = std::ranges::find(entries_, name, &OptionEntry::name);
    if (!text.empty()) {
        family.check(name, text);
        const char* kept = member_names_.emplace(name).first->c_str();
        OptionEntry& member = entry != entries_.end() ? *entry : entries_.emplace_back();
        member = {.name = kept, .help = family.help, .type = LMB_OPTION_TEXT, .cosmetic = true};
        member.value_text = text;
    } else if (entry != entries_.end()) {
        // Not erase(), which may move the declared options that come before.
        std::rotate(entry, entry + 1, entries_.end());
        entries_.pop_back();
    }
    ++revision_;
}

void Options::set(std::string_view name, std::string_view text) {
    for (const OptionFamily& family : families_) {
        if (name.starts_with(family.prefix)) return set_member(family, name, text);
    }
    const auto entry = std::ranges::find(entries_, name, &OptionEntry::name);
    require(entry != entries_.end(), "unknown option '{}'{}; `lambent options` lists them", name,
            entry != entries_.end() ? "" : suggestion(name, names_of(entries_)));
    assign(*entry, parse(*entry, text));
}

void Options::apply_preset(std::string_view name) {
    const auto preset = static_cast<Preset>(parse_choice("the preset", preset_names, name));
    for (OptionEntry& entry : entries_) {
        if (entry.presets.empty()) continue;
        const auto found = std::ranges::find(entry.presets, preset, &std::pair<Preset, double>::first);
        assign(entry, found == entry.presets.end() ? entry.initial : found->second);
    }
}

}  // namespace lambent
