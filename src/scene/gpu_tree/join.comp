#version 460
// Writes node 0, over a tree from the CPU and two from the GPU.
#include "scene/gpu_tree/bounded.glsl"

layout(local_size_x = 1) in;

// clang-format off
layout(push_constant, scalar) uniform Push { Bounded still; };
readonly buffer First { TreeState first; };
readonly buffer Second { TreeState second; };
writeonly buffer Nodes { BvhNode nodes[]; };
// clang-format on

void main() {
    Bounded members[4] = Bounded[](still, first.root, second.root, nothing_bounded());
    bool empty = still.lo.x > still.hi.x && first.root.lo.x > first.root.hi.x && second.root.lo.x > second.root.hi.x;
    nodes[0] = empty ? childless_node(vec3(0.0), vec3(1.0)) : node_over(members);
}
