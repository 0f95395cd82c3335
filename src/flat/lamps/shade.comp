#version 460
// Adds the lamps' direct light to pixels and walls.
#include "flat/gather.glsl"
#include "flat/lamps/fan.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

// clang-format off
layout(push_constant, scalar) uniform Push { uint lamp_count; };
readonly buffer Lamps { FlatLamp lamps[]; };
readonly buffer Hits { uint hits[]; };
layout(std430) readonly buffer Stretches { uvec2 stretches[]; };
// clang-format on

float lit(FlatLamp lamp, int ray, float depth) {
    return float(floatBitsToUint(depth) < ~hits[lamp.first_ray + ray]);
}

// The intensity that gets as far as a point: what the cone, the range, walls and fog leave of it.
vec3 intensity_at(FlatLamp lamp, vec2 offset) {
    float depth = max(abs(offset.x), abs(offset.y)), distance_px = length(offset);
    float cosine = dot(offset, lamp.direction) / max(distance_px, 1e-6);
    float fade = max(1.0 - pow(max(distance_px * lamp.per_range, 1e-6), 4.0), 0.0);
    float share = smoothstep(lamp.cos_outer, lamp.cos_inner, cosine) * fade * fade;
    if (share == 0.0 || depth >= float(lamp.reach_px)) return vec3(0.0);

    float fraction;
    int ray = ray_before(lamp, offset, fraction);
    share *= mix(lit(lamp, ray, depth), lit(lamp, ray + 1, depth), fraction);
    if (!MEDIA || share == 0.0) return share * lamp.intensity;

    int whole = int(depth) / STRETCH_PX;
    vec2 rest = offset * (float(whole * STRETCH_PX) / max(depth, 1e-6));
    vec3 thickness = optical_depth(lamp.position + rest, lamp.position + offset);
    for (int i = 0; i < whole; ++i) thickness += unpack4(stretches[stretch_index(lamp, ray, i)]).rgb;
    return share * lamp.intensity * exp(-thickness);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!in_grid(pixel)) return;
    vec3 light = vec3(0.0), arriving[4] = {vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0)};
    vec2 direction = vec2(0.0);
    for (uint index = 0u; index < lamp_count; ++index) {
        vec2 offset = vec2(pixel) + 0.5 - lamps[index].position;
        vec3 intensity = intensity_at(lamps[index], offset);
        // Irradiance is intensity / r. A lamp is taken to be a pixel wide, which keeps that finite.
        float per_distance = 1.0 / max(length(offset), 0.5);
        vec3 added = intensity * per_distance / (2.0 * PI);
        light += added;
        direction -= luminance(added) * offset * per_distance;
        [[unroll]] for (int i = 0; i < 4; ++i) {
            vec2 side = vec2(SIDES[i]), to_face = offset + 0.5 * side;
            arriving[i] += 0.5 * intensity * max(dot(to_face, side), 0.0) / max(dot(to_face, to_face), 0.25);
        }
    }
    if (!add_light(pixel, light_so_far(pixel), light, direction)) return;
    [[unroll]] for (int i = 0; i < 4; ++i) {
        ivec3 face = face_of(pixel, SIDES[i]);
        if (is_wall(face)) add_arriving(face, arriving[i], false);
    }
}
