#pragma once

#include <fmt/core.h>
#include <lambent/lambent.h>

#include <stdexcept>
#include <string>
#include <utility>

namespace lambent {

// The library's one exception. The C boundary turns it into a result code and a message.
class Error : public std::runtime_error {
public:
    Error(lmb_result code, const std::string& message) : std::runtime_error(message), code_(code) {}
    lmb_result code() const { return code_; }

private:
    lmb_result code_;
};

template <class... Args>
[[noreturn]] void fail(lmb_result code, fmt::format_string<Args...> message, Args&&... args) {
    throw Error(code, fmt::format(message, std::forward<Args>(args)...));
}

// Checks the caller's input, in release builds too.
template <class... Args>
void require(bool condition, fmt::format_string<Args...> message, Args&&... args) {
    if (!condition) fail(LMB_ERROR_INVALID, message, std::forward<Args>(args)...);
}

}  // namespace lambent
