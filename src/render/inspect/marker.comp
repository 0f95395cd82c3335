#version 460
// A white cross at the inspected surface, and its normal in blue.
#include "render/gbuffer.glsl"
#include "render/overlay/overlay.glsl"

layout(local_size_x = 1) in;

void main() {
    PixelSurface surface = surface_at(frame.inspected);
    if (surface.depth_m == 0.0) return;
    float size_m = view_height_m(surface.position) / 60.0;
    debug_cross(surface.position, size_m, WHITE);
    debug_line(surface.position, surface.position + surface.normal * 4.0 * size_m, BLUE);
}
