#pragma once

#include "cli/shot/desc.hpp"
#include "io/registry.hpp"

namespace lambent::cli {

inline const std::vector<std::string> preset_names{"low", "default", "high", "classic"};
// As "a, b or c".
std::string preset_choices();

// Sets the context's options: the preset, then each configuration file, then the single settings.
void apply_settings(const io::Registry& options, const SettingsDesc& desc);

}  // namespace lambent::cli
