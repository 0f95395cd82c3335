#version 460
// Traces the host's rays.
#include "scene/rays.h"
#include "scene/surface.glsl"

layout(local_size_x = 64) in;
layout(constant_id = 8) const bool ANY_HIT = false;
layout(constant_id = 9) const bool IGNORE_ALPHA = false;

// clang-format off
layout(push_constant, scalar) uniform Push { RayBatchParams params; };
layout(std430) readonly buffer Rays { mat2x4 rays[]; };  // lmb_ray
layout(std430) writeonly buffer Hits { uvec4 hits[]; };  // lmb_hit
// clang-format on

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= params.count) return;
    mat2x4 given = rays[index];
    Ray ray = Ray(given[0].xyz + params.offset, given[1].xyz, max(given[0].w, 0.0), min(given[1].w, FAR));
    hits[index] = uvec4(floatBitsToUint(-1.0), 0u, 0u, 0u);
    // A NaN would enter every box.
    if (any(isnan(ray.origin + ray.direction)) || any(isinf(ray.origin + ray.direction))) return;

    Hit hit =
        trace(ray, TRACE_UNMASKED | (ANY_HIT ? TRACE_ANY : TRACE_CLOSEST) | (IGNORE_ALPHA ? TRACE_OPAQUE : 0u), index);
    if (missed(hit)) return;
    BvhTriangle triangle = triangle_of(hit);
    hits[index] = uvec4(floatBitsToUint(hit.t), instances[triangle.instance].handle,
                        triangle.triangle - instances[triangle.instance].first_triangle,
                        dot(front_of(triangle), ray.direction) < 0.0);
}
