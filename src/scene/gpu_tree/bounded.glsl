#ifndef LAMBENT_SCENE_GPU_TREE_BOUNDED_GLSL
#define LAMBENT_SCENE_GPU_TREE_BOUNDED_GLSL

#include "scene/gpu_tree/params.h"

// Empty if the box is out of reach, or not a number.
Bounded bounded(vec3 lo, vec3 hi, uint reference) {
    bool in_reach = all(lessThan(abs(lo), vec3(BVH_REACH))) && all(lessThan(abs(hi), vec3(BVH_REACH)));
    return in_reach ? Bounded(lo, reference, hi) : nothing_bounded();
}

// Empty if the triangle has collapsed.
Bounded bounded(BvhTriangle t, uint leaf) {
    if (t.a == t.b || t.b == t.c || t.c == t.a) return nothing_bounded();
    return bounded(min(min(t.a, t.b), t.c), max(max(t.a, t.b), t.c), BVH_TRIANGLES | leaf << 2u);
}

Bounded enclose(Bounded a, Bounded b, uint reference) {
    return Bounded(min(a.lo, b.lo), reference, max(a.hi, b.hi));
}

BvhNode node_over(Bounded members[4]) {
    Bounded all_four = enclose(enclose(members[0], members[1], 0u), enclose(members[2], members[3], 0u), 0u);
    BvhNode node = childless_node(all_four.lo, all_four.hi);
    [[unroll]] for (int i = 0; i < 4; ++i) {
        Bounded member = members[i];
        if (member.lo.x <= member.hi.x) node = with_child(node, i, member.lo, member.hi, member.reference);
    }
    return node;
}

#endif
