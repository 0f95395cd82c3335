#version 460
// Level 0 for two pixels, and from it the quadrant's share of their light: the mean of the fluence at a pixel's near
// face and at its far face.
#include "flat/holographic/params.h"
// clang-format off
layout(push_constant, scalar) uniform Push { LevelParams params; };
// clang-format on
#include "flat/gather.glsl"
#include "flat/holographic/quadrant.glsl"
#include "flat/holographic/upper_fluence.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

const float SIN_45 = sqrt(0.5);

void deposit(ivec2 pixel, vec4 sum, vec3 near[3], vec3 far[3]) {
    vec3 fluence[3];
    [[unroll]] for (int ray = 0; ray < 3; ++ray) fluence[ray] = 0.5 * (near[ray] + far[ray]);
    vec2 direction = luminance(fluence[1] + SIN_45 * (fluence[0] + fluence[2])) * vec2(forward()) +
                     luminance(SIN_45 * (fluence[2] - fluence[0])) * vec2(across());
    if (!add_light(pixel, sum, (fluence[0] + fluence[1] + fluence[2]) / (2.0 * PI), direction / (2.0 * PI))) return;

    // Each wall takes a cosine-weighted mean of the rays that face it, times the quadrant's share of half the integral
    // of the cosine: sin 45 for the wall behind, (1 - sin 45) / 2 for one alongside.
    float diagonal = ray_entry(0, 0).angle, straight = ray_entry(0, 1).angle;
    vec3 behind = SIN_45 * (near[1] + SIN_45 * (near[0] + near[2])) / (straight + 2.0 * SIN_45 * diagonal);
    float alongside = 0.5 * (1.0 - SIN_45) / diagonal;
    ivec2 sides[4] = {-forward(), -across(), across(), forward()};
    vec3 arriving[4] = {behind, alongside * fluence[2], alongside * fluence[0], vec3(0.0)};
    [[unroll]] for (int i = 0; i < 4; ++i) {
        ivec3 face = face_of(pixel, sides[i]);
        if (is_wall(face)) add_arriving(face, arriving[i], forward() == SIDES[0]);
    }
}

void main() {
    int v = int(gl_GlobalInvocationID.x);
    int first = first_column(params.quadrant, 1);
    int column = first - 1 + int(gl_GlobalInvocationID.y);
    if (!has_probe(1, column, v)) return;
    ivec2 even = pixel_at(2 * column, v), odd = even + forward();
    if (params.quadrant.skip_buried != 0u && is_buried(face_of(even, forward()))) return;
    vec4 even_sum = light_so_far(even), odd_sum = light_so_far(odd);

    vec3 even_near[3], even_far[3], odd_near[3], odd_far[3];
    [[unroll]] for (int ray = 0; ray < 3; ++ray) {
        int rise = ray - 1;
        RayEntry entry = ray_entry(0, ray);
        odd_far[ray] = carry(crossing(face_of(odd, forward())), entry, upper_fluence(column + 1, ray, v));
        odd_near[ray] =
            carry(step_across(2 * column + 1, v, rise, float(rise)), entry, upper_fluence(column + 1, ray, v + rise));
        even_far[ray] = carry(crossing(face_of(even, forward())), entry, odd_near[ray]);
        // The grid's own edge has no probes, which would cost a whole level more when the size is a power of two.
        even_near[ray] = mix(upper_fluence(max(column, first), ray, v), even_far[ray], bvec3(column < first));
    }
    deposit(even, even_sum, even_near, even_far);
    deposit(odd, odd_sum, odd_near, odd_far);
}
