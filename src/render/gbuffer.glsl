// All that a gather may know of the picture: what any engine's G-buffer has.
#ifndef LAMBENT_RENDER_GBUFFER_GLSL
#define LAMBENT_RENDER_GBUFFER_GLSL

#include "render/frame.glsl"
#include "render/gloss.glsl"

uniform sampler2D depth;    // metres along the view axis; 0 on the sky
uniform usampler2D normal;  // packed, in world space

struct PixelSurface {
    vec3 position;
    vec3 normal;
    float depth_m;
};

PixelSurface surface_at(ivec2 pixel) {
    float depth_m = texelFetch(depth, pixel, 0).x;
    return PixelSurface(unproject(ray_position(pixel), depth_m), unpack_direction(texelFetch(normal, pixel, 0).x),
                        depth_m);
}

// Where rays can leave a pixel's surface. The way back to the camera is known to be free, so this is on the visible
// side of every wall, even if the depth is a little off.
vec3 ray_origin_at(ivec2 pixel, float depth_m) {
    return unproject(ray_position(pixel), depth_m * (1.0 - frame.depth_tolerance));
}

vec3 ray_origin_at(ivec2 pixel) {
    return ray_origin_at(pixel, texelFetch(depth, pixel, 0).x);
}

// Made-up lighting that shows the scene's shape under a false colour.
float shape_shading(PixelSurface surface) {
    return 0.6 + 0.4 * dot(surface.normal, normalize(vec3(0.3, 0.8, 0.5)));
}

#endif
