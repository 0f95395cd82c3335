#include "shell/options.hpp"

#include "cli/shot/settings.hpp"

namespace lambent::shell {

std::vector<std::string> choices_of(const lmb_option_info& option) {
    if (option.type == LMB_OPTION_BOOL) return {"false", "true"};
    return {option.choices, option.choices + option.choice_count};
}

std::vector<io::Setting> Options::changed() const {
    std::vector<io::Setting> settings;
    for (const lmb_option_info& option : list()) {
        if (std::string_view(option.value) != option.default_value) settings.push_back({option.name, option.value});
    }
    return settings;
}

void Options::set(const std::string& name, const std::string& value) {
    registry_.set(name, value);
    ++revision_;
    // Some views run no gather, so its light may have to start again after them.
    const auto keeps_light = [&](const lmb_option_info& option) {
        return option.name == name && option.cosmetic && name != "aov";
    };
    if (std::ranges::none_of(list(), keeps_light)) ++lighting_revision_;
}

void Options::apply_preset(const std::string& name) {
    registry_.apply_preset(name);
    ++revision_;
    ++lighting_revision_;
}

bool Options::matches_preset(const std::string& name) const {
    const io::Registry trial = registry_.defaults();
    cli::apply_settings(trial, {.settings = changed()});
    cli::apply_settings(trial, {.preset = name});
    return Options(trial).changed() == changed();
}

void Options::replace(const std::vector<io::Setting>& settings) {
    const io::Registry trial = registry_.defaults();
    cli::apply_settings(trial, {.settings = settings});
    const auto take = [&](const io::Registry& source) {
        for (const lmb_option_info& option : list()) {
            if (option.type == LMB_OPTION_TEXT) set(option.name, "");
        }
        for (const lmb_option_info& option : source.list()) set(option.name, option.value);
    };
    // Only the real context can tell that an override names no material.
    const io::Registry before = registry_.defaults();
    cli::apply_settings(before, {.settings = changed()});
    try {
        take(trial);
    } catch (const io::InputError&) {
        take(before);
        throw;
    }
}

void Options::load(const std::filesystem::path& path) {
    const std::vector<io::Setting> settings = io::read_config(path);
    io::naming(path.string(), [&] { replace(settings); });
}

}  // namespace lambent::shell
