// The sums that solvers and lamps add their light to.
#ifndef LAMBENT_FLAT_GATHER_GLSL
#define LAMBENT_FLAT_GATHER_GLSL

#include "flat/grid.glsl"

layout(constant_id = 1) const bool DIRECTIONS = false;

// Each pixel's light, and 1 if it is solid.
layout(rg32ui) uniform uimage2D gathered;
// The cosine-weighted mean of the radiance that arrives at each face, and 1 if it is a wall's.
layout(rg32ui) uniform uimage2DArray gathered_at_faces;
// The luminance of each pixel's light, times the direction that it comes from.
layout(rg32f) uniform image2D gathered_directions;

// Alpha is 1 if the pixel takes no light, being solid or outside the grid.
vec4 light_so_far(ivec2 pixel) {
    return in_grid(pixel) ? unpack4(imageLoad(gathered, pixel).xy) : vec4(1.0);
}

// Adds to that `sum`, which is fetched apart so that a kernel can ask for it early. Returns whether the pixel took it.
bool add_light(ivec2 pixel, vec4 sum, vec3 light, vec2 direction) {
    if (sum.a != 0.0) return false;
    imageStore(gathered, pixel, pack_texel(sum.rgb + light, 0.0));
    if (DIRECTIONS) imageStore(gathered_directions, pixel, imageLoad(gathered_directions, pixel) + direction.xyxy);
    return true;
}

// A wall's face is written only by the empty pixel before it. The frame's `first` term replaces the last frame's sum.
void add_arriving(ivec3 face, vec3 arriving, bool first) {
    if (!first) arriving += unpack4(imageLoad(gathered_at_faces, face).xy).rgb;
    imageStore(gathered_at_faces, face, pack_texel(arriving, 1.0));
}

#endif
