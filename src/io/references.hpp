// The files that a scene file names.
#pragma once

#include <filesystem>
#include <string>

namespace lambent::io {

// Where the UTF-8 `name` leads from `folder`, by Windows' rules as well as this system's: a backslash is a separator,
// and if nothing has the exact name, one that differs in the case of ASCII letters will do. The file may not exist.
// Refuses URLs and network shares.
std::filesystem::path resolve_reference(const std::filesystem::path& folder, std::string name);

}  // namespace lambent::io
