#version 460
// Each pixel's light, from the probes of level 0 that it can see.
#include "flat/cascades/cascade.glsl"
#include "flat/gather.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

// clang-format off
layout(std430) readonly buffer Entries { uvec2 entries[]; };
// clang-format on

// The sum of the visible probes' light, and of their weights.
vec4 interpolate(vec2 position) {
    int count = params.cascade.directions / (PRE_AVERAGED ? BRANCHING : 1);
    vec4 sum = vec4(0.0);
    for (int corner = 0; corner < 4; ++corner) {
        float weight;
        ivec2 probe = corner_probe(params.cascade, position, corner, weight);
        ivec3 face;
        float fraction;
        if (march(position, probe_position(params.cascade, probe), face, fraction)) continue;
        for (int i = 0; i < count; ++i) {
            sum += weight * vec4(unpack4(entries[entry_index(params.cascade, probe, i)]).rgb, 1.0);
        }
    }
    return sum;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!in_grid(pixel)) return;
    float distance_px = texelFetch(distances, pixel, 0).r;
    if (distance_px == 0.0) return;
    vec2 position = vec2(pixel) + 0.5;
    vec4 light = interpolate(position);

    // A wall needs the light of each direction, which the probes have averaged away. So a pixel beside one is its own
    // probe, as is one that sees none.
    if (distance_px < 1.2 || light.a == 0.0) {
        vec4 arriving[4] = {vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0)};
        light = vec4(0.0);
        for (int direction = 0; direction < params.cascade.directions; ++direction) {
            vec4 radiance = vec4(0.0, 0.0, 0.0, 1.0);
            for (int corner = 0; corner < 4; ++corner) radiance.rgb += merged_radiance(position, direction, corner);
            light += radiance;
            vec2 towards = heading(direction, params.cascade.directions);
            [[unroll]] for (int i = 0; i < 4; ++i) arriving[i] += max(-dot(towards, vec2(SIDES[i])), 0.0) * radiance;
        }
        [[unroll]] for (int i = 0; i < 4; ++i) {
            ivec3 face = face_of(pixel, SIDES[i]);
            if (is_wall(face)) add_arriving(face, arriving[i].rgb / arriving[i].a, true);
        }
    }
    add_light(pixel, light_so_far(pixel), light.rgb / light.a, vec2(0.0));
}
