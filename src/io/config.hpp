#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace lambent::io {

struct Setting {
    std::string name;   // dotted: `[field]` then `rays = 64` is "field.rays"
    std::string value;  // spelt as lmb_set_option takes it

    bool operator==(const Setting&) const = default;
};

// The strings, numbers and booleans of a TOML file, in the order written. Any other value is an InputError.
std::vector<Setting> read_config(const std::filesystem::path& path);

// Writes what read_config gives back. An existing file is replaced only by a complete one.
void write_config(const std::filesystem::path& path, const std::vector<Setting>& settings);

}  // namespace lambent::io
