// Turns the result codes of Vulkan and of Lambent into exceptions.
#pragma once

#include <stdexcept>
#include <string_view>

#include "io/check.hpp"

namespace lambent::host {

// The machine failed to do what was asked. A wrong request is an io::InputError.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// Throws Error for a failure. `action` completes "cannot ...", as in "create a buffer".
void check(VkResult result, std::string_view action);

using io::check;

}  // namespace lambent::host
