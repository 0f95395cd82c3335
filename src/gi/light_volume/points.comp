#version 460
// Serves lmb_light_points.
#define LMB_VOLUME_LAYOUT readonly
#include "gi/light_volume/params.h"
#include "gpu/directions.glsl"

layout(local_size_x = 256) in;

struct Point {
    vec3 position;
    vec3 normal;
};

// clang-format off
layout(push_constant, scalar) uniform Push { PointParams params; };
readonly buffer Points { Point points[]; };
writeonly buffer PointLight { vec4 point_light[]; };
// clang-format on

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= params.count) return;
    vec3 offset = params.origin + points[index].position, normal = normalize_or(points[index].normal, vec3(0.0));
    bool finite = !any(isnan(offset + normal)) && !any(isinf(offset));
    vec3 bands = normal == vec3(0.0) ? vec3(1.0, 0.0, 0.0) : vec3(1.0);
    point_light[index] = finite ? lmb_look_up(offset, normal, lmb_basis(normal, bands)) : vec4(0.0);
}
