// Whole files in and out. Failures that the user can put right are InputErrors that begin with the path.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lambent::io {

using Bytes = std::vector<uint8_t>;

// The decoders count bytes in an int.
inline constexpr uint64_t max_file_bytes = 0x7fffffff;

inline std::string_view as_text(std::span<const uint8_t> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}
inline std::span<const uint8_t> as_bytes(std::string_view text) {
    return {reinterpret_cast<const uint8_t*>(text.data()), text.size()};
}

// Without any byte-order mark. Refuses UTF-16.
std::string_view as_utf8(std::span<const uint8_t> bytes);

// Of ASCII letters only.
std::string lower_case(std::string text);
// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

// Reads regular files only: a device or a pipe might never end. Stops after `at_most` bytes.
Bytes read_file(const std::filesystem::path& path, uint64_t at_most = UINT64_MAX);

// Refuses a path that write_file would, leaving nothing behind. Call it before long work.
void check_writable(const std::filesystem::path& path);

// Writes beside `path` and then renames, so an existing file is replaced only by a complete one.
void write_file(const std::filesystem::path& path, std::span<const uint8_t> bytes);
void write_text_file(const std::filesystem::path& path, std::string_view text);

}  // namespace lambent::io
