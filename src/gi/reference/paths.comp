#version 460
// One path for each pixel of a band of the picture.
#include "gi/reference/path.glsl"
#include "render/radiance.glsl"

layout(local_size_x = LIST_GROUP) in;

layout(rg32ui) writeonly uniform uimage2D out_color;

void main() {
    Path path;
    if (params.round == 0u) {
        uvec2 pixel = pixel_of_band();
        if (any(greaterThanEqual(pixel, frame.size))) return;
        path = Path(vec3(0.0), vec3(0.0), vec3(1.0), vec3(0.0), vec3(0.0), 0.0, pixel);
        if (HAS_TOON && params.gathers_toon != 0u) {
            if (toon_pixel_at(ivec2(pixel)).surface.instance == NONE) return;
            path = gathering_path(ivec2(pixel), sobol(params.sample_index, hash(pixel.x, pixel.y)), pixel);
        }
    } else {
        if (gl_GlobalInvocationID.x >= waiting.count) return;
        path = waiting_paths[gl_GlobalInvocationID.x];
    }
    follow(path, HAS_TOON ? params.gathers_toon : 0u);
    imageStore(out_color, ivec2(path.pixel), pack_radiance(path.radiance));
}
