#version 460
// The views of the field that replace the picture: its clipmaps and its atlases.
#include "gi/probe_debug/palette.glsl"
#include "gi/probe_field/field.glsl"
#include "render/gbuffer.glsl"
#include "render/params.h"

layout(local_size_x = 8, local_size_y = 8) in;
layout(constant_id = 8) const uint AOV = AOV_CLIPMAP;

layout(rg32ui) writeonly uniform uimage2D out_view;

// A colour for each clipmap, chequered by its cells.
vec3 clipmap_view(PixelSurface surface) {
    Clipmap clipmap = clipmap_at(surface.position);
    ivec3 cell = cell_coords(surface.position, surface.normal, towards_camera(surface.position), clipmap.level);
    float check = ((cell.x + cell.y + cell.z) & 1) == 0 ? 1.0 : 0.75;
    return mix(palette(clipmap.level) * check, palette(clipmap.level + 1u), clipmap.next_share) *
           shape_shading(surface);
}

// The probes' maps in the order of their slots, as many as fit at one pixel a texel. Free slots are black.
vec3 atlas_view(uvec2 pixel) {
    uint side = AOV == AOV_IRRADIANCE_ATLAS ? IRRADIANCE_SIDE : OCCLUSION_SIDE;
    uvec2 tile = pixel / (side + 1u), texel = pixel % (side + 1u);
    uint slot = tile.y * ((frame.size.x + side) / (side + 1u)) + tile.x;
    if (max(texel.x, texel.y) == side || slot >= field.slots || probes[slot].used == 0u ||
        probes[slot].light.traced == 0u)
        return vec3(0.0);
    uint address = (slot * side + texel.y) * side + texel.x;
    if (AOV == AOV_OCCLUSION_ATLAS) return vec3(unpackUnorm4x8(occlusion_atlas[address]).xyx);
    return PI * irradiance_atlas[address].rgb / max(irradiance_atlas[address].w, 1e-20);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, frame.size))) return;
    PixelSurface surface = surface_at(pixel);
    vec3 color = vec3(0.0);
    if (AOV == AOV_IRRADIANCE_ATLAS || AOV == AOV_OCCLUSION_ATLAS) color = atlas_view(uvec2(pixel));
    if (AOV == AOV_CLIPMAP && surface.depth_m > 0.0) color = clipmap_view(surface);
    imageStore(out_view, pixel, pack_radiance(color));
}
