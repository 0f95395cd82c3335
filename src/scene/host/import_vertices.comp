#version 460
// Converts the vertices of a mesh in the host's buffers.
#include "scene/host/stream.glsl"
#include "scene/vertex.h"

layout(local_size_x = 256) in;

// clang-format off
layout(push_constant, scalar) uniform Push { ImportVerticesParams params; };
writeonly buffer Positions { vec3 positions[]; };
writeonly buffer Vertices { Vertex vertices[]; };
// clang-format on

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i >= params.count) return;
    positions[params.first + i] = read_stream(bytes, params.positions, i, NO_VECTOR).xyz;
    vertices[params.first + i] = make_vertex(
        read_stream(bytes, params.normals, i, NO_VECTOR).xyz, read_stream(bytes, params.tangents, i, NO_VECTOR),
        read_stream(bytes, params.colors, i, vec4(1.0)), read_stream(bytes, params.uvs[0], i, NO_VECTOR).xy,
        read_stream(bytes, params.uvs[1], i, NO_VECTOR).xy);
}
