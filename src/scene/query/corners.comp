#version 460
// Writes leaves' corners for the driver to build over. With two geometries, the second takes the triangles that a ray
// may pass through. Each holds every triangle, so that primitives count as leaves do, but the other's are points.
// NaN would make them inactive, but lavapipe 26.2 then loses triangles that are not.
#include "scene/bindings.glsl"
#include "scene/query/params.h"

layout(local_size_x = 256) in;

// clang-format off
layout(push_constant, scalar) uniform Push { QueryCornersParams params; };
// clang-format on
layout(rgba32ui) writeonly uniform uimageBuffer corners;

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= params.count) return;
    BvhTriangle t = load_triangle(params.first_leaf + index);
    if (!all(lessThan(abs(t.a) + abs(t.b) + abs(t.c), vec3(BVH_REACH)))) t.a = t.b = t.c = vec3(0.0);
    bool filtered = (t.flags & ~(TRIANGLE_SINGLE_SIDED | TRIANGLE_MIRRORED)) != 0u;
    for (uint geometry = 0u; geometry < params.geometries; ++geometry) {
        bool held = geometry == min(uint(filtered), params.geometries - 1u);
        int first = 3 * int(geometry * params.count + index);
        imageStore(corners, first, floatBitsToUint(t.a).xyzz);
        imageStore(corners, first + 1, floatBitsToUint(held ? t.b : t.a).xyzz);
        imageStore(corners, first + 2, floatBitsToUint(held ? t.c : t.a).xyzz);
    }
}
