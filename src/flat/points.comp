#version 460
// Reads the light at the host's points.
#include "flat/grid.glsl"

layout(local_size_x = 64) in;

// clang-format off
buffer Queries { LightQuery queries[]; };
// clang-format on
uniform usampler2D light;

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= queries.length()) return;
    ivec2 pixel = queries[index].pixel;
    queries[index].light = in_grid(pixel) ? unpack4(texelFetch(light, pixel, 0).xy).rgb : vec3(0.0);
}
