#pragma once

#include <lambent/lambent.hpp>

#include <stdexcept>

#include "io/error.hpp"

namespace lambent::io {

// Turns a failed library call into an exception: InputError if the input was at fault.
template <class Context>
requires requires(const Context& context) {
    context.last_error();
}
void check(const Context& context, lmb_result result) {
    if (result == LMB_ERROR_INVALID) throw InputError(context.last_error());
    if (result != LMB_OK) throw std::runtime_error(context.last_error());
}

}  // namespace lambent::io
