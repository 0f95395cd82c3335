#version 460
// The cache as the camera sees it.
#include "gi/surface_cache/cache.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(rg32ui) writeonly uniform uimage2D out_view;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, frame.size))) return;
    Ray ray = camera_ray(ray_position(pixel));
    Hit hit = trace(ray, camera_flags(), 0u);
    imageStore(out_view, pixel, pack_radiance(missed(hit) ? vec3(0.0) : read_cache(contact_of(ray, hit), 0.0, 5).rgb));
}
