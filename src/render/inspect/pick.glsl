#ifndef LAMBENT_RENDER_INSPECT_PICK_GLSL
#define LAMBENT_RENDER_INSPECT_PICK_GLSL

#include "render/gbuffer.glsl"
#include "scene/surface.glsl"

// The stretch of a pixel's camera ray that holds its surface in the G-buffer.
Ray ray_through(ivec2 pixel) {
    Ray ray = camera_ray(ray_position(pixel));
    float t = distance(ray.origin, surface_at(pixel).position);
    return Ray(ray.origin, ray.direction, max(ray.t_min, t * (0.9999 - frame.depth_tolerance)),
               t * (1.01 + frame.depth_tolerance));
}

// The instance that a pixel of the G-buffer shows, or NONE.
uint instance_at(ivec2 pixel) {
    if (texelFetch(depth, pixel, 0).x == 0.0) return NONE;
    Hit hit = trace(ray_through(pixel), camera_flags() | TRACE_OPAQUE, 0u);
    return missed(hit) ? NONE : triangle_of(hit).instance;
}

#endif
