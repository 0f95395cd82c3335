#version 460
#extension GL_EXT_ray_tracing : require

layout(location = 0) rayPayloadInEXT float distance_m;

void main() {
    distance_m = gl_HitTEXT;
}
