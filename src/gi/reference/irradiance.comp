#version 460
// Paths that leave the inspected pixel's surface: samples of the irradiance that a gather should find there.
#include "gi/reference/path.glsl"
#include "render/gbuffer.glsl"
#include "render/radiance.glsl"

layout(local_size_x = LIST_GROUP) in;

// clang-format off
writeonly buffer Samples { vec3 samples[]; };
// clang-format on

void main() {
    uint index = gl_GlobalInvocationID.x;
    Path path;
    if (params.round == 0u) {
        PixelSurface surface = surface_at(frame.inspected);
        vec3 direction = frame_around(surface.normal) *
                         sample_cosine(sobol(params.sample_index * gl_NumWorkGroups.x * LIST_GROUP + index, 0u));
        vec3 origin = ray_origin_at(frame.inspected);
        path = Path(origin, direction, vec3(surface.depth_m > 0.0 ? PI : 0.0), vec3(0.0), surface.normal, 0.0,
                    uvec2(index, 0u));
    } else {
        if (index >= waiting.count) return;
        path = waiting_paths[index];
    }
    follow(path, 1u);
    samples[path.pixel.x] = sanitize(path.radiance);
}
