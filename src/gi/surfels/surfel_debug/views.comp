#version 460
// In place of the field's views: each pixel in the colour of the surfel that covers it most, or black.
#include "gi/probe_debug/palette.glsl"
#include "gi/surfels/sample.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(rg32ui) writeonly uniform uimage2D out_view;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, frame.size))) return;
    PixelSurface surface = surface_at(pixel);
    SurfelQuery query = query_at(surface.position, surface.normal);
    vec4 best = vec4(0.0);
    for (uvec2 listed = listed_about(surface.position); listed.x < listed.y; ++listed.x) {
        uint slot = grid[listed.x];
        Cover cover = cover_of(slot, query);
        float weight = cover.falloff * wrap_of(cover) * cover.sight;
        if (weight > best.w) best = vec4(palette(surfels[slot].seed % 1024u), weight);
    }
    imageStore(out_view, pixel, pack_radiance(surface.depth_m > 0.0 ? best.rgb * shape_shading(surface) : vec3(0.0)));
}
