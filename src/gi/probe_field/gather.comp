#version 460
// Samples the field for each block of the downsampled picture.
#include "gi/probe_field/sample.glsl"
#include "render/gbuffer.glsl"
#include "render/radiance.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

// Packed irradiance, depth (0 if there is no light to share) and normal.
layout(rgba32ui) writeonly uniform uimage2D out_blocks;

void main() {
    ivec2 block = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(block, block_count()))) return;
    PixelSurface surface = surface_at(pixel_of_block(block));
    vec4 light = vec4(0.0);
    if (surface.depth_m > 0.0) light = sample_field(surface.position, surface.normal, towards_camera(surface.position));
    imageStore(
        out_blocks, block,
        uvec4(pack_radiance(light.rgb).xy, floatBitsToUint(surface.depth_m * light.w), pack_direction(surface.normal)));
}
