// What render/camera leaves for the toon passes. Include this before anything that includes trace.glsl.
#ifndef LAMBENT_RENDER_TOON_HAND_OVER_GLSL
#define LAMBENT_RENDER_TOON_HAND_OVER_GLSL

#include "render/toon/sight.glsl"

#include "render/frame.glsl"
#include "render/toon/worklist.glsl"
#include "scene/surface.glsl"

layout(rgba32ui) writeonly uniform uimage2D out_toon_pixels;
layout(r32ui) writeonly uniform uimage2D out_outlines;

// Call it straight after tracing the pixel's ray. True if the surface that was hit is toon, and needs no other light.
bool hand_over_toon(ivec2 pixel, Ray ray, Hit hit) {
    if (!HAS_TOON) return false;
    ToonPixel seen = ToonPixel(SceneTriangle(NONE, 0u), passed.layer_t < hit.t, 0u, false, 0.0, 0.0);
    float depth_per_t = -dot(ray.direction, frame.view.world_from_camera[2]);
    if (!missed(hit)) {
        BvhTriangle triangle = triangle_of(hit);
        SceneTriangle source = SceneTriangle(triangle.instance, triangle.triangle);
        uint flags = toon_flags(source.triangle);
        if ((flags & TOON_ON) != 0u) seen.surface = source;
        seen.hair = (flags & TOON_HAIR) != 0u;
        seen.front_m = hit.t * depth_per_t;
        if (seen.layered) seen.closeness = uint(clamp(-log2(1.001 - passed.layer_t / hit.t), 0.0, 7.0));
    }
    if (passed.front_t < hit.t) {
        seen.hair = passed.front_is_hair;
        seen.front_m = passed.front_t * depth_per_t;
    }
    seen.hulls_m = min(hit.t, passed.hulls_t) * depth_per_t;
    imageStore(out_toon_pixels, pixel, pack_toon_pixel(seen));
    if (HAS_HULLS) imageStore(out_outlines, pixel, uvec4(NONE));
    if (shows_toon(seen)) list_toon_pixel(pixel);
    return seen.surface.instance != NONE;
}

#endif
