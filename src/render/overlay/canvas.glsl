// The layer over the picture. Each pixel keeps the largest of the values plotted on it, 11 bits of nearness above 21 of
// colour, so the result does not depend on the order of drawing.
#ifndef LAMBENT_RENDER_OVERLAY_CANVAS_GLSL
#define LAMBENT_RENDER_OVERLAY_CANVAS_GLSL

#include "render/gbuffer.glsl"

// clang-format off
buffer Canvas { uint canvas[]; };
// clang-format on

const uint LAYER_TOP = 2047u;

// For depths from 1 mm to 16 km.
uint layer_at(float depth_m) {
    return uint(clamp(1190.0 - 85.0 * log2(depth_m), 2.0, 2040.0));
}

bool in_picture(ivec2 pixel) {
    return all(lessThan(uvec2(pixel), frame.size));
}

bool hidden_by_scene(ivec2 pixel, float depth_m) {
    float scene_m = in_picture(pixel) ? texelFetch(depth, pixel, 0).x : 0.0;
    return scene_m > 0.0 && depth_m > 1.005 * scene_m;
}

void plot(ivec2 pixel, uint layer, vec3 srgb) {
    uvec3 bits = uvec3(round(127.0 * clamp(srgb, 0.0, 1.0)));
    if (in_picture(pixel))
        atomicMax(canvas[pixel.y * frame.size.x + pixel.x], layer << 21u | bits.r << 14u | bits.g << 7u | bits.b);
}

// A sphere as a square of pixels, for a group to share out.
struct Disc {
    vec3 center;  // in the picture, and depth
    float radius;
    uint side;  // 0 if it is out of view
};

Disc disc_of(vec3 center, float radius_m) {
    vec3 projected = project(frame.view, center);
    float radius = radius_m * float(frame.size.y) /
                   (2.0 * frame.view.half_extent.y * (frame.view.orthographic != 0u ? 1.0 : projected.z));
    radius = clamp(radius, 1.0, 0.125 * float(frame.size.y));
    bool shown =
        projected.z > 0.0 && all(lessThan(abs(projected.xy - 0.5 * vec2(frame.size)), 0.5 * vec2(frame.size) + radius));
    return Disc(projected, radius, shown ? 2u * uint(radius) + 3u : 0u);
}

// Pixel `i` of the square, and the sphere's normal there in camera space. False outside the sphere.
bool disc_pixel(Disc disc, uint i, out ivec2 pixel, out vec3 facing) {
    pixel = ivec2(floor(disc.center.xy)) + ivec2(i % disc.side, i / disc.side) - int(disc.side / 2u);
    vec2 offset = (vec2(pixel) + 0.5 - disc.center.xy) / disc.radius;
    facing = vec3(offset.x, -offset.y, sqrt(max(1.0 - dot(offset, offset), 0.0)));
    return facing.z > 0.0;
}

#endif
