// The scene as rays see it. Walls are kept as the faces between pixels, so that the two sides of a thin wall can differ
// and no path that moves from a pixel to its neighbour can slip through a corner.
#ifndef LAMBENT_FLAT_GRID_GLSL
#define LAMBENT_FLAT_GRID_GLSL

#include "flat/interval.glsl"

// clang-format off
uniform GridBlock { Grid grid; };
// clang-format on
// Layer 0 is each pixel's left face and layer 1 its top: the radiance that leaves it, and how many of the two pixels
// beside it are solid. It is one larger than the grid each way.
uniform usampler2DArray faces;
// The radiance of a great depth of each pixel's fog and glass, and their extinction per pixel.
uniform usampler2D media;

const ivec2 SIDES[4] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};

bool within(ivec2 pixel, ivec2 size) {
    return all(lessThan(uvec2(pixel), uvec2(size)));
}

bool in_grid(ivec2 pixel) {
    return within(pixel, grid.size);
}

// The face between a pixel and its neighbour on one of the four SIDES.
ivec3 face_of(ivec2 pixel, ivec2 side) {
    return ivec3(pixel + max(side, 0), abs(side.y));
}

uvec2 face_words(ivec3 face) {
    bool inside = within(face.xy, grid.size + 1);
    return texelFetch(faces, inside ? face : ivec3(0), 0).xy & (inside ? NONE : 0u);
}

bool is_wall(ivec3 face) {
    return unpack4(face_words(face)).a != 0.0;
}

// With a solid pixel on both sides.
bool is_buried(ivec3 face) {
    return unpack4(face_words(face)).a > 1.0;
}

Interval crossing(ivec3 face) {
    vec4 value = unpack4(face_words(face));
    return Interval(value.rgb, vec3(value.a == 0.0));
}

vec3 extinction_at(ivec2 pixel) {
    return in_grid(pixel) ? unpack4(texelFetch(media, pixel, 0).zw).rgb : vec3(0.0);
}

// A path of some length inside one pixel.
Interval through(ivec2 pixel, float length_px) {
    if (!MEDIA || !in_grid(pixel)) return CLEAR;
    vec3 transmittance = exp(-length_px * extinction_at(pixel));
    return Interval(unpack4(texelFetch(media, pixel, 0).xy).rgb * (1.0 - transmittance), transmittance);
}

#endif
