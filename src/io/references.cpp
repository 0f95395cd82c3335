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

}  // namespace lambent::io
