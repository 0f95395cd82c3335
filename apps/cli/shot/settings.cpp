#include "cli/shot/settings.hpp"

#include "io/check.hpp"

namespace lambent::cli {
namespace {

void set_each(lmb::Context& context, const std::vector<io::Setting>& settings) {
    for (const io::Setting& setting : settings) {
        io::check(context, context.set_option(setting.name.c_str(), setting.value.c_str()));
    }
}

}  // namespace

void apply_settings(lmb::Context& context, const SettingsDesc& desc) {
    if (desc.preset) io::check(context, context.apply_preset(desc.preset->c_str()));
    for (const std::filesystem::path& path : desc.configs) {
        const std::vector<io::Setting> settings = io::read_config(path);
        io::naming(path.string(), [&] { set_each(context, settings); });
    }
    set_each(context, desc.settings);
}

}  // namespace lambent::cli
