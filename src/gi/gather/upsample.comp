#version 460
// Gives each pixel the light of the nearby blocks that lie on its surface, and lists the pixels that have none.
#include "gi/gather/blocks.glsl"
#include "gpu/containers.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

// clang-format off
layout(push_constant, scalar) uniform Push { BlockLayout grid; };
buffer Strays { WorkList strays; uint stray_pixels[]; };
// clang-format on
uniform usampler2D blocks;
layout(rg32ui) writeonly uniform uimage2D out_irradiance;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, frame.size))) return;
    PixelSurface surface = surface_at(pixel);
    if (surface.depth_m == 0.0) {
        imageStore(out_irradiance, pixel, uvec4(0u));
        return;
    }

    vec2 among_blocks = (vec2(pixel) - vec2(grid.phase)) / float(grid.side);
    vec2 f = fract(among_blocks);
    float tolerance_m = grid.reach * view_height_m(surface.position);
    vec4 sum = vec4(0.0);
    [[unroll]] for (int i = 0; i < 4; ++i) {
        ivec2 offset = ivec2(i & 1, i >> 1);
        ivec2 block = clamp(ivec2(floor(among_blocks)) + offset, ivec2(0), block_count(grid) - 1);
        uvec4 texel = texelFetch(blocks, block, 0);
        float depth_m = uintBitsToFloat(texel.z);
        vec3 apart = unproject(ray_position(pixel_of_block(grid, block)), depth_m) - surface.position;
        float facing = max(dot(unpack_direction(texel.w), surface.normal), 0.0);
        facing *= facing;
        facing *= facing;
        vec2 bilinear = mix(1.0 - f, f, bvec2(offset)) + (grid.side > 1u ? 0.05 : 0.0);
        float weight =
            bilinear.x * bilinear.y * facing * facing * saturate(1.0 - abs(dot(apart, surface.normal)) / tolerance_m);
        if (depth_m > 0.0) sum += vec4(unpack_radiance(texel), 1.0) * (weight + 1e-7);
    }
    if (sum.w < 1e-5 || pixel == frame.inspected) {
        uint index;
        LIST_APPEND(strays, index, LIST_GROUP);
        if (index < MAX_STRAYS) stray_pixels[index] = pack_pixel(pixel);
    }
    imageStore(out_irradiance, pixel, pack_radiance(sum.w > 0.0 ? sum.rgb / sum.w : vec3(0.0)));
}
