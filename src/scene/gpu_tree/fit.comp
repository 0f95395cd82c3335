#version 460
// Finds the binary radix tree over the sorted keys, and its boxes, in one climb from the leaves (Apetrei 2014, "Fast
// and Simple Agglomerative LBVH Construction"). Node i splits between keys i and i + 1. With old keys this is a refit.
#include "gpu/fence.glsl"
#include "scene/gpu_tree/bounded.glsl"

layout(local_size_x = 128) in;

// clang-format off
layout(push_constant, scalar) uniform Push { TreeParams params; };
readonly buffer Items { TreeItem items[]; };
readonly buffer Keys { uvec3 keys[]; };
coherent buffer Children { Bounded children[]; };  // two for each node
coherent buffer Arrivals { uint arrivals[]; };     // 1 + the far end of the range of the child that came first, or 0
writeonly buffer State { TreeState state; };
// clang-format on

layout(constant_id = 0) const bool SORTED = true;  // if not, the keys are ignored

// The length of the prefix that keys i and i + 1 share. Their positions stand in for all but the first bits.
int likeness(uint i) {
    if (i >= params.count - 1u) return -1;
    uvec2 differing = SORTED ? keys[i].xy ^ keys[i + 1u].xy : uvec2(0u);
    int word = int(KEY_WORD_BITS);
    int prefix = differing.x != 0u ? word - 1 - findMSB(differing.x) : 2 * word - 1 - findMSB(differing.y);
    return prefix < int(params.key_bits) ? prefix : int(params.key_bits) + 31 - findMSB(i ^ (i + 1u));
}

void main() {
    uint leaf = gl_GlobalInvocationID.x;
    if (leaf >= params.count) return;
    Bounded own = items[SORTED ? keys[leaf].z : leaf].box;
    uvec2 range = uvec2(leaf);
    while (range.y - range.x + 1u < params.count) {
        bool left = likeness(range.y) > likeness(range.x - 1u);
        uint parent = left ? range.y : range.x - 1u;
        children[2u * parent + uint(!left)] = own;
        fence();
        uint other_end = atomicExchange(arrivals[parent], 1u + (left ? range.x : range.y));
        if (other_end == 0u) return;  // the sibling's thread goes on
        fence();
        own = enclose(own, children[2u * parent + uint(left)], params.first_node + parent);
        arrivals[parent] = 0u;
        range = left ? uvec2(range.x, other_end - 1u) : uvec2(other_end - 1u, range.y);
    }
    state = TreeState(own, 0u);
}
