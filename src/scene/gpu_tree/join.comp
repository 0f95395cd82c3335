#version 460
// Writes a node over a tree from the CPU and one or two from the GPU.
#include "scene/gpu_tree/bounded.glsl"
#include "scene/store.glsl"

layout(local_size_x = 1) in;

// clang-format off
layout(push_constant, scalar) uniform Push { JoinParams params; };
readonly buffer First { TreeState first; };
readonly buffer Second { TreeState second; };
// clang-format on

void main() {
    Bounded members[4] = Bounded[](params.still, first.root, second.root, nothing_bounded());
    if (params.count == 1u) members[2] = nothing_bounded();
    Bounded whole = enclose(enclose(members[0], members[1], 0u), members[2], 0u);
    store_node(params.node, whole.lo.x > whole.hi.x ? childless_node(vec3(0.0), vec3(1.0)) : node_over(members));
}
