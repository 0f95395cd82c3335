#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace lambent::io {

// Names and decoders' messages may hold line breaks and terminal escapes: control characters become spaces.
inline std::string one_line(std::string text) {
    for (char& letter : text) {
        if (static_cast<unsigned char>(letter) < ' ') letter = ' ';
    }
    text.erase(text.find_last_not_of(' ') + 1);
    return text;
}

// Bad input, which the user can put right (exit status 2). The message is one line naming the thing and the cause.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) {
    throw InputError(one_line(fmt::format(format, std::forward<Args>(args)...)));
}

// Calls `function`, and puts "name: " before the message of any InputError that it throws.
template <class Function>
auto naming(std::string_view name, Function&& function) {
    try {
        return std::forward<Function>(function)();
    } catch (const InputError& error) {
        refuse("{}: {}", name, error.what());
    }
}

}  // namespace lambent::io
