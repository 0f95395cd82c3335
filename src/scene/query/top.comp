#version 460
// Writes the instances of the driver's top level.
#include "scene/bindings.glsl"
#include "scene/query/params.h"

layout(local_size_x = 128) in;

// clang-format off
layout(push_constant, scalar) uniform Push { uint count; };
readonly buffer Pieces { QueryPiece query_pieces[]; };
writeonly buffer Placed { DriverInstance placed[]; };
// clang-format on

const uint FORCE_NO_OPAQUE = 8u;  // of VkGeometryInstanceFlagBitsKHR

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= count) return;
    QueryPiece piece = query_pieces[index];
    bool entered = piece.instance != NONE;
    bool shown = !entered || instances[piece.instance].root != BVH_EMPTY;
    mat3x4 rows = transpose(entered && shown ? instances[piece.instance].world_from_mesh : mat4x3(1.0));
    uint flags = entered && instances[piece.instance].mask != 0u ? FORCE_NO_OPAQUE : 0u;
    placed[index] =
        DriverInstance(vec4[](rows[0], rows[1], rows[2]), shown ? 0xff000000u : 0u, flags << 24u, piece.structure);
}
