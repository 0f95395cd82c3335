#version 460
// Level 0 for two pixels, and from it a quadrant's share of their light: the mean of the fluence at a pixel's near face
// and at its far face.
#include "flat/holographic/params.h"
// clang-format off
layout(push_constant, scalar) uniform Push { ResolveParams params; };
// clang-format on
#include "flat/gather.glsl"
#include "flat/holographic/quadrant.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

// Opposite quadrants pair up the same pixels, so if both are ready they take one pass.
layout(constant_id = 2) const bool WITH_OPPOSITE = false;

// clang-format off
layout(std430) readonly buffer Upper { uvec2 upper[]; };
layout(std430) readonly buffer OppositeUpper { uvec2 opposite_upper[]; };
// clang-format on

const float SIN_45 = sqrt(0.5);

struct Share {
    ivec2 pixel;
    vec4 sum;  // light_so_far
    vec3 light;
    vec2 direction;
    vec3 arriving[4];  // at the faces towards -u, -v, +v and +u of the first quadrant
};

Share begin_share(ivec2 pixel) {
    const vec3 none = vec3(0.0);
    return Share(pixel, light_so_far(pixel), none, vec2(0.0), vec3[](none, none, none, none));
}

void gather(bool opposite, inout Share share, vec3 near[3], vec3 far[3]) {
    vec3 light[3];
    [[unroll]] for (int ray = 0; ray < 3; ++ray) light[ray] = 0.5 * (near[ray] + far[ray]) / (2.0 * PI);
    share.light += light[0] + light[1] + light[2];
    share.direction += luminance(light[1] + SIN_45 * (light[0] + light[2])) * vec2(forward()) +
                       luminance(SIN_45 * (light[2] - light[0])) * vec2(across());

    // Each wall takes a cosine-weighted mean of the rays that face it, times the quadrant's share of half the integral
    // of the cosine: sin 45 for the wall behind, (1 - sin 45) / 2 for one alongside.
    float diagonal = ray_entry(0, 0).angle, straight = ray_entry(0, 1).angle;
    vec3 behind = SIN_45 * (near[1] + SIN_45 * (near[0] + near[2])) / (straight + 2.0 * SIN_45 * diagonal);
    float alongside = 0.5 * (1.0 - SIN_45) * (2.0 * PI) / diagonal;
    share.arriving[opposite ? 3 : 0] += behind;
    share.arriving[1] += alongside * light[2];
    share.arriving[2] += alongside * light[0];
}

void deposit(Share share) {
    ivec2 sides[4] = {-forward(), -across(), across(), forward()};
    bool walls[4];
    [[unroll]] for (int i = 0; i < 4; ++i) walls[i] = is_wall(face_of(share.pixel, sides[i]));
    if (!add_light(share.pixel, share.sum, share.light, share.direction)) return;
    [[unroll]] for (int i = 0; i < 4; ++i) {
        if (walls[i]) add_arriving(face_of(share.pixel, sides[i]), share.arriving[i], forward() == SIDES[0]);
    }
}

vec3 level_1(bool opposite, int column, int ray, int v) {
    int index = fluence_index(1, column, ray, v);
    bool inside = has_probe(1, column, v);
    return fluence_or_sky(opposite ? opposite_upper[inside ? index : 0] : upper[inside ? index : 0], inside, 0, ray);
}

void resolve(bool opposite, int column, int v, inout Share even, inout Share odd) {
    int first = first_column(quadrant, 1);
    vec3 even_near[3], even_far[3], odd_near[3], odd_far[3];
    [[unroll]] for (int ray = 0; ray < 3; ++ray) {
        int rise = ray - 1;
        RayEntry entry = ray_entry(0, ray);
        Interval last_step = step_across(2 * column + 1, v, rise, float(rise));
        odd_far[ray] = carry(crossing(face_of(odd.pixel, forward())), entry, level_1(opposite, column + 1, ray, v));
        odd_near[ray] = carry(last_step, entry, level_1(opposite, column + 1, ray, v + rise));
        even_far[ray] = carry(crossing(face_of(even.pixel, forward())), entry, odd_near[ray]);
        // The grid's own edge has no probes, which would cost a whole level more when the size is a power of two.
        even_near[ray] = mix(level_1(opposite, max(column, first), ray, v), even_far[ray], bvec3(column < first));
    }
    gather(opposite, even, even_near, even_far);
    gather(opposite, odd, odd_near, odd_far);
}

void main() {
    int v = int(gl_GlobalInvocationID.x);
    int column = first_column(quadrant, 1) - 1 + int(gl_GlobalInvocationID.y);
    if (!has_probe(1, column, v)) return;
    if (SKIP_BURIED && is_buried(face_of(pixel_at(2 * column, v), forward()))) return;

    Share even = begin_share(pixel_at(2 * column, v)), odd = begin_share(pixel_at(2 * column + 1, v));
    resolve(false, column, v, even, odd);
    if (WITH_OPPOSITE) {
        quadrant = params.opposite;
        resolve(true, last_column(quadrant, 1) - int(gl_GlobalInvocationID.y), v, odd, even);
        quadrant = params.quadrant;
    }
    deposit(even);
    deposit(odd);
}
