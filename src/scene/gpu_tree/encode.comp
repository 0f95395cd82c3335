#version 460
// Gives each item the Morton code of its anchor, in the cube about the tree's box.
#include "gpu/directions.glsl"
#include "scene/gpu_tree/params.h"

layout(local_size_x = 128) in;

// clang-format off
layout(push_constant, scalar) uniform Push { TreeParams params; };
readonly buffer State { TreeState state; };
readonly buffer Items { TreeItem items[]; };
writeonly buffer Keys { uvec3 keys[]; };
// clang-format on

// Of the low ten bits of each.
uint interleave(uvec3 v) {
    v &= 0x3ffu;
    v = (v | v << 16u) & 0x030000ffu;
    v = (v | v << 8u) & 0x0300f00fu;
    v = (v | v << 4u) & 0x030c30c3u;
    v = (v | v << 2u) & 0x09249249u;
    return v.x << 2u | v.z << 1u | v.y;
}

void main() {
    uint item = gl_GlobalInvocationID.x;
    if (item >= params.count) return;
    float side = max(max_component(state.root.hi - state.root.lo), 1e-20);
    vec3 place = (items[item].anchor - state.root.lo) / side;
    uvec3 cell = uvec3(clamp(place, 0.0, 1.0) * float((1u << 20u) - 1u));
    keys[item] = uvec3(interleave(cell >> 10u), interleave(cell), item);
}
