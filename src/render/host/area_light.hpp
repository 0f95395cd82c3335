#pragma once

#include "gpu/pass.hpp"

namespace lambent::render {

// Makes a kernel's light tree give only emitters. A sample that falls on a lamp is worth nothing, so none is biased.
inline gpu::Bundle without_lamps() {
    return {.constants = {{"HAS_LAMPS", false}}};
}

}  // namespace lambent::render
