#version 460
// Keeps points where they are in the world when the origin moves.
#include "render/shift.h"

layout(local_size_x = 256) in;

// clang-format off
layout(push_constant, scalar) uniform Push { ShiftParams params; };
buffer Items { float items[]; };
// clang-format on

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= params.count) return;
    for (uint axis = 0u; axis < 3u; ++axis) items[index * params.stride + axis] += params.shift[axis];
}
