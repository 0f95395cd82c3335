// Where each pixel's surface was in the last frame.
#ifndef LAMBENT_RENDER_MOTION_GLSL
#define LAMBENT_RENDER_MOTION_GLSL

#include "render/gbuffer.glsl"

// The offset in pixels as two halves; then the change in depth, as a half that is a fraction of it, below the object.
uniform usampler2D motion_vectors;
uniform usampler2D last_motion_vectors;
uniform sampler2D last_depth;
uniform usampler2D last_normal;

struct Motion {
    vec2 picture;  // where the pixel's centre was
    float depth_m;
    uint object;  // the low 16 bits of its instance
};

// `moved` is from where the surface at `position` is to where it was.
uvec4 pack_motion(vec3 position, vec3 moved, uint instance) {
    vec3 now = project(frame.view, position), before = project(frame.previous_view, position + moved);
    vec2 offset = before.z > 0.0 ? clamp(before.xy - now.xy, -6e4, 6e4) : vec2(6e4);
    return uvec4(packHalf2x16(offset),
                 packHalf2x16(vec2(clamp(before.z / now.z - 1.0, -1.0, 6e4), 0.0)) | instance << 16u, 0u, 0u);
}

Motion motion_at(ivec2 pixel) {
    uvec2 bits = texelFetch(motion_vectors, pixel, 0).xy;
    return Motion(vec2(pixel) + 0.5 + unpackHalf2x16(bits.x),
                  texelFetch(depth, pixel, 0).x * (1.0 + unpackHalf2x16(bits.y).x), bits.y >> 16u);
}

// The pixel's texel, with another place for where it was.
uvec4 with_picture(ivec2 pixel, vec2 picture) {
    uvec4 bits = texelFetch(motion_vectors, pixel, 0);
    return uvec4(packHalf2x16(clamp(picture - vec2(pixel) - 0.5, -6e4, 6e4)), bits.yzw);
}

// The four pixels about a place in the last picture.
ivec2 history_tap(vec2 picture, int tap) {
    return ivec2(floor(picture - 0.5)) + ivec2(tap & 1, tap >> 1);
}

// Bilinear. Jitter moves an edge by up to a pixel, so even a tap with no share is better than none.
float history_tap_weight(vec2 picture, int tap) {
    vec2 f = fract(picture - 0.5), weights = mix(1.0 - f, f, bvec2(tap & 1, tap >> 1)) + 1e-4;
    return weights.x * weights.y;
}

// How far a surface's depth may differ `pixels` away, if it is seen at a slant.
float depth_tolerance_m(PixelSurface surface, float depth_m, float pixels) {
    float slant = max(abs(dot(surface.normal, towards_camera(surface.position))), 0.02);
    return 0.01 * depth_m + pixels * view_height_m(surface.position) / (float(frame.size.y) * slant);
}

// Whether a pixel of the last frame had the same object, at about the expected depth, facing about the same way.
bool showed_same_surface(ivec2 pixel, PixelSurface surface, Motion motion) {
    if (any(greaterThanEqual(uvec2(pixel), frame.size))) return false;
    return texelFetch(last_motion_vectors, pixel, 0).y >> 16u == motion.object &&
           abs(texelFetch(last_depth, pixel, 0).x - motion.depth_m) < depth_tolerance_m(surface, motion.depth_m, 2.0) &&
           dot(unpack_direction(texelFetch(last_normal, pixel, 0).x), surface.normal) > 0.7;
}

#endif
