#version 460
// Gives each pixel the light of the nearby blocks that lie on its surface, and lists the pixels that have none.
#include "gi/gather/blocks.glsl"
#include "gpu/containers.glsl"

layout(local_size_x = 32, local_size_y = 4) in;

// clang-format off
layout(push_constant, scalar) uniform Push { BlockLayout grid; };
buffer Strays { WorkList strays; uint stray_pixels[]; };
// clang-format on
uniform usampler2D blocks;
layout(rg32ui) writeonly uniform uimage2D out_irradiance;

struct Block {
    vec3 position;
    vec3 normal;
    vec4 light;  // (irradiance, 1), or 0 if it has none
};

Block block_at(ivec2 block) {
    block = clamp(block, ivec2(0), block_count(grid) - 1);
    uvec4 texel = texelFetch(blocks, block, 0);
    float depth_m = uintBitsToFloat(texel.z);
    return Block(unproject(ray_position(pixel_of_block(grid, block)), depth_m), unpack_direction(texel.w),
                 vec4(unpack_radiance(texel), 1.0) * float(depth_m > 0.0));
}

// `f` is the pixel's place among the four blocks.
void light_pixel(ivec2 pixel, Block around[4], vec2 f) {
    PixelSurface surface = surface_at(pixel);
    float per_m = 1.0 / (grid.reach * view_height_m(surface.position));
    vec4 sum = vec4(0.0);
    [[unroll]] for (int i = 0; i < 4; ++i) {
        float facing = max(dot(around[i].normal, surface.normal), 0.0);
        facing *= facing;
        facing *= facing;
        float height_m = abs(dot(around[i].position - surface.position, surface.normal));
        vec2 bilinear = mix(1.0 - f, f, bvec2(i & 1, i >> 1)) + (grid.side > 1u ? 0.05 : 0.0);
        sum += around[i].light * (bilinear.x * bilinear.y * facing * facing * saturate(1.0 - height_m * per_m) + 1e-7);
    }
    bool sky = surface.depth_m == 0.0;
    if (!sky && (sum.w < 1e-5 || pixel == frame.inspected)) {
        uint index;
        LIST_APPEND(strays, index, GROUP_TEAMS);
        if (index < stray_pixels.length()) stray_pixels[index] = pack_pixel(pixel);
    }
    imageStore(out_irradiance, pixel, pack_radiance(!sky && sum.w > 0.0 ? sum.rgb / sum.w : vec3(0.0)));
}

// A thread takes the column of pixels between two rows of blocks, so that it decodes the blocks once.
void main() {
    ivec2 thread = ivec2(gl_GlobalInvocationID.xy);
    if (thread.x >= int(frame.size.x)) return;
    float across = (float(thread.x) - float(grid.phase.x)) / float(grid.side);
    ivec2 first = ivec2(floor(across), thread.y - 1);
    Block around[4];
    [[unroll]] for (int i = 0; i < 4; ++i) around[i] = block_at(first + ivec2(i & 1, i >> 1));
    for (int row = 0; row < int(grid.side); ++row) {
        int y = first.y * int(grid.side) + int(grid.phase.y) + row;
        if (uint(y) < frame.size.y)
            light_pixel(ivec2(thread.x, y), around, vec2(fract(across), float(row) / float(grid.side)));
    }
}
