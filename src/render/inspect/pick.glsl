#ifndef LAMBENT_RENDER_INSPECT_PICK_GLSL
#define LAMBENT_RENDER_INSPECT_PICK_GLSL

#include "render/gbuffer.glsl"
#include "scene/surface.glsl"

// The instance that a pixel of the G-buffer shows, or NONE. The ray starts just short of the surface.
uint instance_at(ivec2 pixel) {
    float depth_m = texelFetch(depth, pixel, 0).x;
    if (depth_m == 0.0) return NONE;
    Ray ray = camera_ray(ray_position(pixel));
    ray.t_min = max(ray.t_min, 0.999 * distance(ray.origin, unproject(ray_position(pixel), depth_m)));
    Hit hit = trace(ray, camera_flags() | TRACE_OPAQUE, 0u);
    return missed(hit) ? NONE : triangle_of(hit).instance;
}

#endif
