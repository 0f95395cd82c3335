// Outlines as inverted hulls: the back faces of a mesh that is pushed outwards. They are rasterised here, not traced,
// since their shape changes with the camera, and only the camera sees them.
#ifndef LAMBENT_RENDER_TOON_HULL_GLSL
#define LAMBENT_RENDER_TOON_HULL_GLSL

#include "render/frame.glsl"
#include "render/toon/mesh.glsl"

// The side of a pixel, in metres, at this depth.
float pixel_size_m(float depth_m) {
    return 2.0 * frame.view.half_extent.y * (frame.view.orthographic != 0u ? 1.0 : depth_m) / float(frame.size.y);
}

// Sorts by depth and names a hull, so that one 32-bit atomic keeps the nearest. The depth is a float with five bits of
// exponent, cut short. That only orders hulls among themselves: against the scene they are tested in full.
uint outline_key(float depth_m, uint hull, uint index_bits) {
    uint bits = (floatBitsToUint(clamp(depth_m, exp2(-12.0), exp2(19.0))) - floatBitsToUint(exp2(-12.0))) << 4u;
    return bits >> index_bits << index_bits | hull;
}

#endif
