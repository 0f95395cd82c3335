#version 450
#extension GL_GOOGLE_include_directive : require
#include "constants.glsl"

layout(location = 0) in vec3 world_normal;
layout(location = 0) out vec4 normal_roughness;
layout(location = 1) out vec4 color_metalness;
layout(location = 2) out vec4 emission_specular;

void main() {
    if (!gl_FrontFacing && double_sided == 0u) discard;
    normal_roughness = vec4(normalize(gl_FrontFacing ? world_normal : -world_normal), roughness);
    color_metalness = vec4(base_color, metalness);
    emission_specular = vec4(emission, specular);
}
