#version 460
// Rays from pixels spread evenly over the picture, which have the cache light the places that pixels' rays go.
#define CACHE_WRITABLE
#include "gi/path/bounce.glsl"
#include "gi/path/params.h"

layout(local_size_x = LIST_GROUP) in;

// clang-format off
layout(push_constant, scalar) uniform Push { VisitParams params; };
// clang-format on

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= params.rays) return;
    uint seed = hash(index, frame.index);
    // Neighbouring threads take neighbouring pixels.
    uint order = uint((float(index) + random(seed)) / float(params.rays) * float(frame.size.x * frame.size.y));
    ivec2 pixel = ivec2(order % frame.size.x, min(order / frame.size.x, frame.size.y - 1u));
    PixelSurface surface = surface_at(pixel);
    if (surface.depth_m == 0.0) return;
    Ray ray = bounce_ray(ray_origin_at(pixel), surface.normal, vec2(random(seed), random(seed)));
    Hit hit = trace(ray, TRACE_CLOSEST, seed);
    count_rays(1u);
    if (!missed(hit)) visit_cache(ray, hit, seed, 1u, unpack_radiance(texelFetch(last_irradiance, pixel, 0)) / PI);
}
