#version 460
// Reads one level of the host's image, with a gutter, as the bytes of an atlas.
#include "gpu/srgb.glsl"
#include "scene/host/params.h"

layout(local_size_x = 8, local_size_y = 8) in;

// clang-format off
layout(push_constant, scalar) uniform Push { CopyImageParams params; };
writeonly buffer Texels { uint texels[]; };
// clang-format on
uniform sampler2D source;

void main() {
    uvec2 place = gl_GlobalInvocationID.xy + uvec2(0u, params.first_row);
    if (place.x >= params.size.x + 2u || gl_GlobalInvocationID.y >= params.rows) return;
    ivec2 size = ivec2(params.size), texel = ivec2(place) - 1;
    // One texel out, mirroring is clamping.
    texel = mix(clamp(texel, ivec2(0), size - 1), (texel + size) % size, equal(params.wrap, uvec2(WRAP_REPEAT)));
    vec4 color = clamp(texelFetch(source, texel, int(params.level)), 0.0, 1.0);
    if (params.srgb != 0u) color.rgb = srgb_from_linear(color.rgb);
    texels[gl_GlobalInvocationID.y * (params.size.x + 2u) + place.x] = packUnorm4x8(color);
}
