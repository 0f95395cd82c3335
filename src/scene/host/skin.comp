#version 460
// Converts the vertices that the host has skinned for one instance.
#include "scene/host/stream.glsl"
#include "scene/vertex.h"

layout(local_size_x = 256) in;

// clang-format off
layout(push_constant, scalar) uniform Push { SkinParams params; };
writeonly buffer Deformed { DeformedVertex deformed[]; };
// clang-format on
uniform utextureBuffer last_bytes;

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i >= params.count) return;
    vec3 now = read_stream(bytes, params.positions, i, NO_VECTOR).xyz;
    vec3 before = read_stream(last_bytes, params.last_positions, i, NO_VECTOR).xyz;
    Vertex vertex = make_vertex(read_stream(bytes, params.normals, i, NO_VECTOR).xyz,
                                read_stream(bytes, params.tangents, i, NO_VECTOR), vec4(1.0), vec2(0.0), vec2(0.0));
    deformed[params.first_deformed + i] =
        DeformedVertex(now - params.center, vertex.normal, before - now, vertex.tangent);
}
