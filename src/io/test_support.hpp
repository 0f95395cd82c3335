#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <random>

#include "io/error.hpp"
#include "io/file.hpp"

namespace lambent::io {

// Gives each test an empty folder.
class InFolder : public testing::Test {
protected:
    InFolder() { std::filesystem::create_directories(folder_); }
    ~InFolder() override { std::filesystem::remove_all(folder_); }

    std::filesystem::path write(const std::string& name, std::string_view content) const {
        write_text_file(folder_ / name, content);
        return folder_ / name;
    }

    const std::filesystem::path folder_ =
        std::filesystem::temp_directory_path() / fmt::format("lambent-io-{:08x}", std::random_device()());
};

// The one line of the InputError that `action` throws, or "accepted".
inline std::string refusal(const std::function<void()>& action) {
    try {
        action();
    } catch (const InputError& error) {
        EXPECT_EQ(std::string_view(error.what()).find('\n'), std::string_view::npos) << error.what();
        return error.what();
    }
    return "accepted";
}

}  // namespace lambent::io
