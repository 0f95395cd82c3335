#version 460
// Marks the cells that the picture needs.
#include "gi/probe_field/mark.glsl"
#include "render/gbuffer.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

void mark_pixel(ivec2 pixel) {
    PixelSurface surface = surface_at(pixel);
    if (surface.depth_m == 0.0) return;
    mark_cells(surface.position, surface.normal, towards_camera(surface.position), ticket_of_pixel(pixel));
}

void main() {
    ivec2 block = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(block, block_count(field.blocks)))) return;
    mark_pixel(pixel_of_block(field.blocks, block));
    if (block == ivec2(0) && frame.inspected.x >= 0) mark_pixel(frame.inspected);
}
