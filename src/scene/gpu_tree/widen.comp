#version 460
// Writes each binary node as a wide one over its grandchildren. Rays reach only about a third of them, which is cheaper
// than finding out which.
#include "scene/gpu_tree/bounded.glsl"
#include "scene/store.glsl"

layout(local_size_x = 128) in;

// clang-format off
layout(push_constant, scalar) uniform Push { TreeParams params; };
readonly buffer Children { Bounded children[]; };
buffer State { TreeState state; };
// clang-format on

// If `member` is a node, its children replace it and the empty `spare`.
void open_into(inout Bounded member, inout Bounded spare) {
    if (member.reference >= BVH_TRIANGLES || spare.reference != NONE) return;
    uint first = 2u * (member.reference - params.first_node);
    member = children[first];
    spare = children[first + 1u];
}

void main() {
    uint node = gl_GlobalInvocationID.x;
    float area = 0.0;
    if (node + 1u < params.count) {
        Bounded spare = nothing_bounded();
        spare.reference = NONE;
        Bounded members[4] = Bounded[](children[2u * node], spare, children[2u * node + 1u], spare);
        area = half_area(enclose(members[0], members[2], 0u));
        open_into(members[0], members[1]);
        open_into(members[2], members[3]);
        // A child that is a leaf leaves room for a great-grandchild.
        open_into(members[0], members[3]);
        open_into(members[1], members[3]);
        open_into(members[2], members[1]);
        open_into(members[3], members[1]);
        store_node(params.first_node + node, node_over(members));
    }
    float cost = subgroupAdd(area / max(half_area(state.root), 1e-30));
    if (subgroupElect()) atomicAdd(state.cost, uint(cost * TREE_COST_SCALE + 0.5));
}
