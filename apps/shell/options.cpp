#include "shell/options.hpp"

#include "cli/shot/settings.hpp"
#include "io/check.hpp"

namespace lambent::shell {

std::vector<std::string> choices_of(const lmb_option_info& option) {
    if (option.type == LMB_OPTION_BOOL) return {"false", "true"};
    return {option.choices, option.choices + option.choice_count};
}

std::vector<lmb_option_info> Options::list() const {
    std::vector<lmb_option_info> all(context_->option_count(), lmb::make<lmb_option_info>());
    for (uint32_t index = 0; index < all.size(); ++index) io::check(*context_, context_->get_option(index, all[index]));
    return all;
}

lmb_option_info Options::find(std::string_view name) const {
    for (const lmb_option_info& option : list()) {
        if (option.name == name) return option;
    }
    io::refuse("there is no option '{}'", name);
}

std::vector<io::Setting> Options::changed() const {
    std::vector<io::Setting> settings;
    for (const lmb_option_info& option : list()) {
        if (std::string_view(option.value) != option.default_value) settings.push_back({option.name, option.value});
    }
    return settings;
}

void Options::set(const std::string& name, const std::string& value) {
    io::check(*context_, context_->set_option(name.c_str(), value.c_str()));
    ++revision_;
}

void Options::apply_preset(const std::string& name) {
    io::check(*context_, context_->apply_preset(name.c_str()));
    ++revision_;
}

bool Options::matches_preset(const std::string& name) const {
    lmb::Context trial;
    cli::apply_settings(trial, {.settings = changed()});
    cli::apply_settings(trial, {.preset = name});
    return Options(trial).changed() == changed();
}

void Options::replace(const std::vector<io::Setting>& settings) {
    lmb::Context trial;
    cli::apply_settings(trial, {.settings = settings});
    for (const lmb_option_info& option : Options(trial).list()) set(option.name, option.value);
}

void Options::load(const std::filesystem::path& path) {
    const std::vector<io::Setting> settings = io::read_config(path);
    io::naming(path.string(), [&] { replace(settings); });
}

}  // namespace lambent::shell
