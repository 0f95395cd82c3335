#pragma once

#include <cstddef>

#include "render/shift.h"
#include "render/technique.hpp"

namespace lambent::render {

// If the origin has moved in this frame, corrects the `position` of each T in a buffer that was kept from the last.
template <class T>
void shift_positions(const FrameContext& context, const gpu::Buffer& items) {
    static_assert(offsetof(T, position) == 0);
    if (context.frame.shift == vec3(0.0f)) return;
    const auto count = static_cast<uint>(items->bytes / sizeof(T));
    context.graph.compute("render/shift")
        .write("items", items)
        .params(ShiftParams{context.frame.shift, count, sizeof(T) / sizeof(float)})
        .dispatch(count);
}

}  // namespace lambent::render
