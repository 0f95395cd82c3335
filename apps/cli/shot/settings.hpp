#pragma once

#include <lambent/lambent.hpp>

#include "cli/shot/desc.hpp"

namespace lambent::cli {

// Sets the context's options: the preset, then each configuration file, then the single settings.
void apply_settings(lmb::Context& context, const SettingsDesc& desc);

}  // namespace lambent::cli
