#version 460
// Moves emissive triangles with their instances, and refits the light tree in one climb from its leaves.
#include "gpu/directions.glsl"
#include "gpu/fence.glsl"
#include "scene/moving/corners.glsl"
#include "scene/moving/params.h"

layout(local_size_x = 128) in;

// clang-format off
layout(push_constant, scalar) uniform Push { uint count; };
buffer Emitters { Emitter emitters[]; };
coherent buffer LightNodes { LightNode light_nodes[]; };
coherent buffer Refits { LightRefit refits[]; };
// clang-format on

LightNode move_emitter(LightNode leaf, LightRefit refit) {
    uint index = leaf.child & LIGHT_INDEX_MASK;
    BvhTriangle t = world_triangle(refit.instance, emitters[index].triangle);
    bool mirrored = (t.flags & TRIANGLE_MIRRORED) != 0u;
    emitters[index] = Emitter(t.a, t.b, t.c, t.triangle, uint(mirrored), emitters[index].node);

    vec3 area = (mirrored ? -0.5 : 0.5) * cross(t.b - t.a, t.c - t.a);
    leaf.center = 0.5 * (min(min(t.a, t.b), t.c) + max(max(t.a, t.b), t.c));
    leaf.radius = max(max(distance(t.a, leaf.center), distance(t.b, leaf.center)), distance(t.c, leaf.center));
    leaf.axis = normalize_or(area, vec3(0.0, 0.0, 1.0));
    leaf.focus = float((t.flags & TRIANGLE_SINGLE_SIDED) != 0u);
    leaf.power = refit.power_density * length(area);
    leaf.depth = dot(leaf.center - t.a, leaf.axis);
    return leaf;
}

// At least as far as the child's lights reach behind the node's centre.
float depth_within(LightNode node, LightNode child) {
    return dot(node.center - child.center, node.axis) +
           min(child.depth + distance(node.axis, child.axis) * child.radius, child.radius);
}

LightNode enclose(LightNode node, LightNode a, LightNode b) {
    if (a.power == 0.0) a = LightNode(b.center, b.radius, b.axis, 0.0, 0.0, b.depth, 0u, 0u);
    if (b.power == 0.0) b = LightNode(a.center, a.radius, a.axis, 0.0, 0.0, a.depth, 0u, 0u);
    float apart = distance(a.center, b.center);
    node.radius = max(0.5 * (apart + a.radius + b.radius), max(a.radius, b.radius));
    node.center = mix(a.center, b.center, saturate((node.radius - a.radius) / max(apart, 1e-20)));
    node.power = a.power + b.power;
    vec3 facing = (a.axis * a.focus * a.power + b.axis * b.focus * b.power) / max(node.power, 1e-30);
    node.axis = normalize_or(facing, vec3(0.0, 0.0, 1.0));
    node.focus = min(length(facing), 1.0);
    node.depth = max(depth_within(node, a), depth_within(node, b));
    return node;
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= count || light_nodes[index].child < LIGHT_LAMP) return;
    if (refits[index].instance != NONE) light_nodes[index] = move_emitter(light_nodes[index], refits[index]);
    while (index != 0u) {
        index = light_nodes[index].parent;
        fence();
        if (atomicAdd(refits[index].arrivals, 1u) % 2u == 0u) return;  // the sibling's thread goes on
        fence();
        LightNode node = light_nodes[index];
        light_nodes[index] = enclose(node, light_nodes[node.child], light_nodes[node.child + 1u]);
    }
}
