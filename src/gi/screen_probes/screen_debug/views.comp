#version 460
// In place of the field's views: the tiles, chequered, in a colour for how many probes each has.
#include "gi/probe_debug/palette.glsl"
#include "gi/screen_probes/probes.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(rg32ui) writeonly uniform uimage2D out_view;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), tile = ivec2((vec2(pixel) + screen.offset) / screen.spacing);
    if (any(greaterThanEqual(pixel, frame.size))) return;
    PixelSurface surface = surface_at(pixel);
    float shade = surface.depth_m > 0.0 ? shape_shading(surface) * ((tile.x + tile.y) % 2 == 0 ? 1.0 : 0.75) : 0.0;
    imageStore(out_view, pixel, pack_radiance(palette(deal_of(tile).probes) * shade));
}
