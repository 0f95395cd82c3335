#version 460
// One path from each pixel of a band of the G-buffer: a sample of its irradiance, or of the mean radiance over its
// specular lobe. It has all light but that straight from suns and lamps.
#include "gi/reference/path.glsl"
#include "render/radiance.glsl"

layout(local_size_x = LIST_GROUP) in;

layout(rg32ui) writeonly uniform uimage2D out_color;

// No light was sampled at the pixel, so whatever the first ray meets has its whole weight.
const float SOLE_STRATEGY = 1e30;

Path first_ray(uvec2 pixel) {
    vec2 u = sobol(params.sample_index, hash(pixel.x, pixel.y));
    Path path = gathering_path(ivec2(pixel), u, pixel);
    path.density = SOLE_STRATEGY;
    if (params.lobe == 0u) return path;
    vec3 view = towards_camera(path.origin);
    Surface silver = Surface(path.normal, vec3(1.0), vec3(0.0), 1.0, gloss_at(ivec2(pixel)).roughness, 1.0, NONE);
    float alpha = ggx_alpha(silver.roughness);
    path.direction = sample_lobe(path.normal, alpha, view, u);
    vec3 density = lobe_density(path.normal, alpha, view, path.direction) * specular_albedo(silver, view);
    path.throughput = sign(path.throughput) * reflect_light(silver, view, path.direction) / max(density, 1e-20);
    return path;
}

void main() {
    Path path;
    if (params.round == 0u) {
        if (any(greaterThanEqual(pixel_of_band(), frame.size))) return;
        path = first_ray(pixel_of_band());
    } else {
        if (gl_GlobalInvocationID.x >= waiting.count) return;
        path = waiting_paths[gl_GlobalInvocationID.x];
    }
    follow(path, 1u);
    imageStore(out_color, ivec2(path.pixel), pack_radiance(path.radiance));
}
