#ifndef LAMBENT_SCENE_MOVING_CORNERS_GLSL
#define LAMBENT_SCENE_MOVING_CORNERS_GLSL

#include "scene/bvh.h"

// clang-format off
readonly buffer Instances { Instance instances[]; };
readonly buffer Triangles { Triangle triangles[]; };
readonly buffer Materials { Material materials[]; };
readonly buffer Positions { vec3 positions[]; };
readonly buffer Deformed { DeformedVertex deformed[]; };
// clang-format on

// A triangle of a mover, where it is now.
BvhTriangle world_triangle(uint instance, uint id) {
    Triangle triangle = triangles[id];
    mat4x3 m = instances[instance].world_from_mesh;
    uint first_deformed = instances[instance].first_deformed;
    mat3 corners;
    [[unroll]] for (int i = 0; i < 3; ++i) {
        uint vertex = triangle.vertices[i];
        vec3 p = first_deformed == NONE ? positions[vertex]
                                        : deformed[first_deformed + vertex - instances[instance].first_vertex].position;
        // Triangles that share a vertex must get the same bits.
        precise vec3 corner = m[0] * p.x + m[1] * p.y + m[2] * p.z + m[3];
        corners[i] = corner;
    }
    uint flags = triangle_flags(materials[triangle.material], instances[instance].mask, determinant(mat3(m)) < 0.0);
    return BvhTriangle(corners[0], id, corners[1], instance, corners[2], flags);
}

#endif
