#version 460
// One pass of a merge sort. A key's new place is the number of smaller keys in the runs that are merged.
#include "scene/gpu_tree/params.h"

layout(local_size_x = 128) in;

// clang-format off
layout(push_constant, scalar) uniform Push { SortParams params; };
readonly buffer Keys { uvec3 keys[]; };
writeonly buffer Merged { uvec3 merged[]; };
// clang-format on

bool precedes(uvec3 a, uvec3 b) {
    return a.x != b.x ? a.x < b.x : a.y != b.y ? a.y < b.y : a.z < b.z;
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= params.count) return;
    uvec3 key = keys[index];
    uint first = index - index % (SORT_WAYS * params.run);
    // The runs are searched side by side, so that their loads overlap. Their length is a power of two.
    uint smaller[SORT_WAYS];
    [[unroll]] for (uint way = 0u; way < SORT_WAYS; ++way) smaller[way] = 0u;
    for (uint stride = params.run; stride > 0u; stride /= 2u) {
        [[unroll]] for (uint way = 0u; way < SORT_WAYS; ++way) {
            uint probe = first + way * params.run + smaller[way] + stride - 1u;
            bool is_smaller = precedes(keys[min(probe, params.count - 1u)], key);
            if (is_smaller && probe < params.count && smaller[way] < params.run) smaller[way] += stride;
        }
    }
    [[unroll]] for (uint way = 0u; way < SORT_WAYS; ++way) first += smaller[way];
    merged[first] = key;
}
