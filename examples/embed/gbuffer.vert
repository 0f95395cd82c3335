#version 450
#extension GL_GOOGLE_include_directive : require
#include "constants.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in mat4 world_from_mesh;
layout(location = 0) out vec3 world_normal;

void main() {
    gl_Position = clip_from_world * (world_from_mesh * vec4(position, 1.0));
    world_normal = normal * inverse(mat3(world_from_mesh));
}
