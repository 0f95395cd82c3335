// The files that a scene file names.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace lambent::io {

// Where the UTF-8 `name` leads from `folder`, by Windows' rules as well as this system's: a backslash is a separator,
// and if nothing has the exact name, one that differs in the case of ASCII letters will do. The file may not exist.
// Refuses URLs and network shares.
std::filesystem::path resolve_reference(const std::filesystem::path& folder, std::string name);

// A file often names another by its place on its author's machine. If nothing is there, this seeks the last name in
// each of `places`, which are relative to `folder` and end in a slash.
std::filesystem::path seek_reference(const std::filesystem::path& folder, const std::string& name,
                                     const std::vector<std::string>& places);

}  // namespace lambent::io
