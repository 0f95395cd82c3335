#version 460
// Traces one lamp's shadow map.
#include "flat/lamps/fan.glsl"
#include "flat/march.glsl"

layout(local_size_x = 64) in;

// clang-format off
layout(push_constant, scalar) uniform Push { FlatLamp lamp; };
buffer Hits { uint hits[]; };  // the inverted bits of the least depth, so that 0 is a miss
layout(std430) writeonly buffer OutStretches { uvec2 out_stretches[]; };  // optical depths
// clang-format on
uniform usampler2D gathered;

float clearance(ivec2 pixel) {
    return in_grid(pixel) ? -unpack4(texelFetch(gathered, pixel, 0).xy).a : 0.0;
}

void main() {
    int ray = int(gl_GlobalInvocationID.x), stretch = int(gl_GlobalInvocationID.y);
    if (ray >= 4 * rays_a_side(lamp)) return;
    // `precise`, so that each stretch ends on the very point where the next starts.
    vec2 stride = ray_offset(lamp, ray) * float(STRETCH_PX);
    precise vec2 start = lamp.position + stride * float(stretch), end = lamp.position + stride * float(stretch + 1);

    ivec3 face;
    float fraction;
    bool near_grid = all(greaterThan(max(start, end), vec2(0.0))) && all(lessThan(min(start, end), vec2(grid.size)));
    if (near_grid && march(start, end, face, fraction)) {
        float depth = (float(stretch) + abs(fraction)) * float(STRETCH_PX);
        atomicMax(hits[lamp.first_ray + ray], ~floatBitsToUint(depth));
    }
    if (MEDIA) out_stretches[stretch_index(lamp, ray, stretch)] = pack4(vec4(optical_depth(start, end), 0.0));
}
