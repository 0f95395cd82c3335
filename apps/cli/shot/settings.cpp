#include "cli/shot/settings.hpp"

#include <fmt/format.h>

namespace lambent::cli {
namespace {

void set_each(const io::Registry& options, const std::vector<io::Setting>& settings) {
    for (const io::Setting& setting : settings) options.set(setting.name, setting.value);
}

}  // namespace

std::string preset_choices() {
    return fmt::format("{} or {}", fmt::join(preset_names.begin(), preset_names.end() - 1, ", "), preset_names.back());
}

void apply_settings(const io::Registry& options, const SettingsDesc& desc) {
    if (desc.preset) options.apply_preset(*desc.preset);
    for (const std::filesystem::path& path : desc.configs) {
        const std::vector<io::Setting> settings = io::read_config(path);
        io::naming(path.string(), [&] { set_each(options, settings); });
    }
    set_each(options, desc.settings);
}

}  // namespace lambent::cli
