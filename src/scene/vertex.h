// How a mesh's attributes become a Vertex, on the CPU or the GPU.
#ifndef LAMBENT_SCENE_VERTEX_H
#define LAMBENT_SCENE_VERTEX_H

#include "gpu/octahedral.h"
#include "scene/types.h"

SHARED_BEGIN

// A direction that is missing is given as zero.
SHARED_FUNCTION Vertex make_vertex(vec3 normal, vec4 tangent, vec4 color, vec2 uv0, vec2 uv1) {
    Vertex vertex;
    vertex.normal = normal == vec3(0.0f) ? NO_DIRECTION : pack_direction(normal);
    // glTF ignores tangents that come without normals.
    bool has_tangent = normal != vec3(0.0f) && vec3(tangent) != vec3(0.0f);
    vertex.tangent = has_tangent ? (pack_direction(vec3(tangent)) & ~1u) | uint(tangent.w < 0.0f) : NO_DIRECTION;
    vertex.color = uvec2(packUnorm2x16(vec2(color.x, color.y)), packUnorm2x16(vec2(color.z, color.w)));
    vertex.uv[0] = uv0;
    vertex.uv[1] = uv1;
    return vertex;
}

SHARED_END

#endif
