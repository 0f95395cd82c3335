#version 460
// Puts the canvas over the host's image, and wipes it for the next frame.
#include "render/display.glsl"
#include "render/overlay/canvas.glsl"

layout(local_size_x = 32, local_size_y = 8) in;
layout(constant_id = 8) const bool DISPLAY = true;

writeonly uniform image2D out_image;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    uint index = pixel.y * frame.size.x + pixel.x;
    if (!in_picture(pixel) || canvas[index] == 0u) return;
    vec3 srgb = vec3(uvec3(canvas[index]) >> uvec3(14u, 7u, 0u) & 0x7fu) / 127.0;
    canvas[index] = 0u;
    imageStore(out_image, pixel, vec4(DISPLAY ? srgb : linear_from_srgb(srgb), 1.0));
}
