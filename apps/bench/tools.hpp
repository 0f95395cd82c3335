#pragma once

#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <system_error>

namespace lambent::bench {

class Stopwatch {
public:
    double elapsed_s() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }
    // Milliseconds since the last lap, or the start.
    double lap_ms() {
        const double ms = 1000.0 * elapsed_s();
        start_ = Clock::now();
        return ms;
    }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point start_ = Clock::now();
};

// For generated scenes and what is made from them. It goes, with all that it holds.
class TemporaryFolder {
public:
    TemporaryFolder() {
        std::string name = std::filesystem::temp_directory_path() / "lambent-XXXXXX";
        if (mkdtemp(name.data()) == nullptr)
            throw std::system_error(errno, std::generic_category(), "cannot make " + name);
        path_ = name;
    }
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    std::string operator/(std::string_view name) const { return path_ / name; }

private:
    std::filesystem::path path_;
};

}  // namespace lambent::bench
