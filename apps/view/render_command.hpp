// The viewer's state as a command line.
#pragma once

#include "cli/shot/desc.hpp"

namespace lambent::view {

// A `lambent render` command that draws this stage with these options. Its paths hold in any folder.
std::string render_command(cli::StageDesc stage, const std::vector<io::Setting>& settings, VkExtent2D size,
                           double time_s = 0.0);

}  // namespace lambent::view
