#version 450
// A host's own shader: the light that fog at a point scatters back along a ray.
#extension GL_GOOGLE_include_directive : require
#define LMB_VOLUME_LAYOUT layout(set = 0, binding = 0) readonly
#include <lambent/light_volume.glsl>

layout(local_size_x = 1) in;

layout(set = 0, binding = 1) buffer Fog {
    vec4 position;
    vec3 ray_direction;
    float anisotropy;
    vec4 scattered;
};

void main() {
    scattered = lmb_scattered(position.xyz - lmb_volume.camera, ray_direction, anisotropy);
}
