// Lets one header declare structs, constants and small functions for both C++ and GLSL.
// With scalar block layout and 4-byte components the two languages agree without padding.
#ifndef LAMBENT_GPU_SHARED_H
#define LAMBENT_GPU_SHARED_H

#ifdef __cplusplus

#include <cstdint>
#include <glm/glm.hpp>

namespace lambent {
using uint = uint32_t;
using glm::ivec2, glm::ivec3, glm::uvec2, glm::uvec3, glm::uvec4, glm::vec2, glm::vec3, glm::vec4;
using glm::mat3, glm::mat3x2, glm::mat4x3;
}  // namespace lambent

#define SHARED_BEGIN namespace lambent {
#define SHARED_END }
#define SHARED_FUNCTION inline

#else

#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_control_flow_attributes : require
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(scalar) buffer;
layout(scalar) uniform;

#define SHARED_BEGIN
#define SHARED_END
#define SHARED_FUNCTION

#endif

SHARED_BEGIN

const uint NONE = 0xffffffffu;
const float PI = 3.14159265358979f;

// Threads in a group of any kernel that runs over a list.
const uint LIST_GROUP = 64u;

// The head of a list that kernels append to. It is also the argument of the dispatch that runs over the list.
struct WorkList {
    uvec3 groups;
    uint count;
};

// Rec. 709.
SHARED_FUNCTION float luminance(vec3 rgb) {
    return dot(rgb, vec3(0.2126f, 0.7152f, 0.0722f));
}

SHARED_END

#endif
