#pragma once

#include <string_view>

namespace lambent::io::convert {

// Refuses a PLY file that holds less than its header promises. Assimp would make up the rest, or never finish.
void check_ply(std::string_view file);

}  // namespace lambent::io::convert
