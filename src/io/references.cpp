#include "io/references.hpp"

#include <algorithm>

#include "io/error.hpp"
#include "io/file.hpp"

namespace lambent::io {
namespace {

namespace fs = std::filesystem;

// Of several that match, the first in sorted order, so that the choice is the same on every machine.
fs::path entry_in_any_case(const fs::path& folder, const fs::path& name) {
    std::error_code error;
    if (fs::exists(folder / name, error)) return name;
    const std::string wanted = lower_case(name.string());
    fs::path found;
    for (fs::directory_iterator entry(folder / ".", error), end; entry != end; entry.increment(error)) {
        const fs::path candidate = entry->path().filename();
        if (lower_case(candidate.string()) == wanted && (found.empty() || candidate < found)) found = candidate;
    }
    return found.empty() ? name : found;
}

}  // namespace

fs::path resolve_reference(const fs::path& folder, std::string name) {
    constexpr size_t max_name_bytes = 4096;
    if (name.size() > max_name_bytes) refuse("it names a file with {} characters", name.size());
    if (name.find('\0') != std::string::npos) refuse("it names a file with a null character");
    std::ranges::replace(name, '\\', '/');
    if (name.starts_with("//") || name.find("://") != std::string::npos) {
        refuse("{} is a URL or a network share, and only local files are read", name);
    }
    fs::path path = folder;
    for (const fs::path& step : fs::path(std::u8string(name.begin(), name.end()))) {
        path /= entry_in_any_case(path, step);
    }
    return path;
}

fs::path seek_reference(const fs::path& folder, const std::string& name, const std::vector<std::string>& places) {
    const std::string last = name.substr(name.find_last_of("/\\") + 1);
    const bool on_share = name.starts_with("\\\\");
    fs::path given = resolve_reference(folder, on_share ? last : name);
    std::error_code ignored;
    if (fs::exists(given, ignored)) return given;
    for (const std::string& place : places) {
        if (fs::path path = resolve_reference(folder, place + last); fs::exists(path, ignored)) return path;
    }
    return given;
}

}  // namespace lambent::io
