#version 460
// Converts the triangles of a mesh in the host's buffers.
#include "scene/host/stream.glsl"

layout(local_size_x = 256) in;

// clang-format off
layout(push_constant, scalar) uniform Push { ImportTrianglesParams params; };
readonly buffer Parts { ImportedPart parts[]; };
writeonly buffer Triangles { Triangle triangles[]; };
// clang-format on

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= params.count) return;
    uint found = 0u;
    for (uint stride = 1u << findMSB(params.part_count); stride > 0u; stride /= 2u) {
        if (found + stride < params.part_count && parts[found + stride].offset <= index) found += stride;
    }
    ImportedPart part = parts[found];
    uint within = index - part.offset;
    uvec3 corners = part.first_index + 3u * within + uvec3(0u, 1u, 2u);
    for (int i = 0; i < 3 && params.indices.offset != NONE; ++i)
        corners[i] = read_bits(bytes, params.indices, corners[i], 0u);
    if (any(greaterThanEqual(corners, uvec3(params.vertex_count)))) corners = uvec3(0u);
    triangles[params.first + index] = Triangle(params.first_vertex + corners, part.material,
                                               part.first_emitter == NONE ? NONE : part.first_emitter + within);
}
