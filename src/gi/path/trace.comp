#version 460
// One sample of each pixel's indirect irradiance.
#include "gi/path/bounce.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(rg32ui) writeonly uniform uimage2D out_samples;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, frame.size))) return;
    PixelSurface surface = surface_at(pixel);
    if (surface.depth_m == 0.0) return;
    // An 8x8 tile takes a run of one sequence, so its directions are stratified in space as well as over time.
    uint seed = hash(gl_WorkGroupID.x, gl_WorkGroupID.y), number = frame.index * 64u + gl_LocalInvocationIndex;
    Ray ray = bounce_ray(ray_origin_at(pixel), surface.normal, sobol(number, seed));
    vec3 irradiance =
        sample_irradiance(ray, hash(seed, number), unpack_radiance(texelFetch(last_irradiance, pixel, 0)));
    imageStore(out_samples, pixel, pack_radiance(irradiance));
    count_rays(1u);
}
