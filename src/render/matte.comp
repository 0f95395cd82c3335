#version 460
// For a transparent background: takes the sky out of the picture, and marks what is left.
#include "render/gbuffer.glsl"
#include "render/radiance.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

layout(rg32ui) writeonly uniform uimage2D out_color;
layout(rg32ui) writeonly uniform uimage2D out_matte;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, frame.size))) return;
    bool sky = texelFetch(depth, pixel, 0).x == 0.0;
    if (sky) imageStore(out_color, pixel, pack_radiance(vec3(0.0)));
    imageStore(out_matte, pixel, pack_radiance(vec3(!sky)));
}
