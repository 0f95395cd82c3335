#version 460
// Takes each of a pixel's rays across one level, by way of the nearest probes.
#include "flat/cascades/cascade.glsl"
#include "flat/explain.glsl"

layout(local_size_x = 64) in;

vec2 nearest_probe(Cascade cascade, vec2 position) {
    return probe_position(cascade, ivec2(round((position - cascade.first_probe) / cascade.spacing_px)));
}

void main() {
    uint ray = gl_GlobalInvocationID.x;
    int direction = int(explained_angle(ray) / (2.0 * PI) * float(params.cascade.directions));
    vec2 pixel = vec2(params.explained_pixel) + 0.5;
    vec2 position = params.level == 0 ? pixel : nearest_probe(params.cascade, pixel);
    vec2 towards = BILINEAR_FIX ? nearest_probe(params.upper, pixel) : position;
    vec2 start = ray_start(position, direction), end = ray_end(towards, direction);
    record_interval(ray, params.level, start, end, trace(start, end, direction));
}
