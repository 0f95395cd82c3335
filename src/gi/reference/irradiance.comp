#version 460
// Paths that leave the inspected pixel's surface: samples of the irradiance that a gather should find there.
#include "gi/reference/path.glsl"
#include "render/radiance.glsl"

layout(local_size_x = LIST_GROUP) in;

// clang-format off
writeonly buffer Samples { vec3 samples[]; };
// clang-format on

void main() {
    uint index = gl_GlobalInvocationID.x;
    Path path;
    if (params.round == 0u) {
        vec2 u = sobol(params.sample_index * gl_NumWorkGroups.x * LIST_GROUP + index, 0u);
        path = gathering_path(frame.inspected, u, uvec2(index, 0u));
    } else {
        if (index >= waiting.count) return;
        path = waiting_paths[index];
    }
    follow(path, 1u);
    samples[path.pixel.x] = sanitize(path.radiance);
}
