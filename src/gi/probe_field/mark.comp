#version 460
// Marks the cells that the picture needs.
#include "gi/probe_field/mark.glsl"
#include "render/gbuffer.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

void main() {
    ivec2 block = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(block, block_count()))) return;
    ivec2 pixel = pixel_of_block(block);
    PixelSurface surface = surface_at(pixel);
    if (surface.depth_m == 0.0) return;
    mark_cells(surface.position, surface.normal, towards_camera(surface.position), ticket_of_pixel(pixel));
}
