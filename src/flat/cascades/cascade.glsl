// The radiance that reaches a point along one of a level's directions, merged with the level above.
#ifndef LAMBENT_FLAT_CASCADES_CASCADE_GLSL
#define LAMBENT_FLAT_CASCADES_CASCADE_GLSL

#include "flat/cascades/params.h"
#include "flat/march.glsl"

// Only the mean of each BRANCHING directions is ever read, so it can be stored in their place.
layout(constant_id = 2) const bool PRE_AVERAGED = true;
layout(constant_id = 3) const bool BILINEAR_FIX = true;

// clang-format off
layout(push_constant, scalar) uniform Push { CascadeParams params; };
layout(std430) readonly buffer Upper { uvec2 upper[]; };
// clang-format on
uniform sampler2D distances;

// The field is measured between pixels' centres, and may be a little long: the margin covers both.
// Walls that touch the grid's edge go on beyond it, or light would get round them by way of the probes outside.
float clearance(ivec2 pixel) {
    float distance_px = texelFetch(distances, clamp(pixel, ivec2(0), grid.size - 1), 0).r;
    float jump = distance_px - params.safety_margin_px;
    return distance_px == 0.0 ? -1.0 : jump >= params.min_step_px ? jump : 0.0;
}

float angle_of(int direction, int directions) {
    return 2.0 * PI * (float(direction) + 0.5) / float(directions);
}

vec2 heading(int direction, int directions) {
    float angle = angle_of(direction, directions) - PI;  // GPUs' sines are accurate only from -pi to pi
    return -vec2(cos(angle), sin(angle));
}

vec3 sky_along(int direction) {
    int directions = params.cascade.directions;
    return sky_radiance(params.sky, angle_of(direction, directions), 2.0 * PI / float(directions));
}

bool is_top() {
    return params.upper.directions == 0;
}

Interval trace(vec2 start, vec2 end, int direction) {
    if (is_top()) {
        // Nothing follows these rays, which are far longer than the grid.
        vec2 span = end - start;
        vec2 exits = (vec2(grid.size) * step(0.0, span) - start) / mix(span, vec2(1e-20), equal(span, vec2(0.0)));
        end = start + span * clamp(min(exits.x, exits.y), 0.0, 1.0);
    }
    ivec3 face;
    float fraction;
    if (!march(start, end, face, fraction)) return CLEAR;
    bool inside = in_grid(face.xy) && in_grid(face.xy - SIDES[2 * face.z]);
    return inside ? crossing(face) : Interval(sky_along(direction), vec3(0.0));
}

vec2 probe_position(Cascade cascade, ivec2 probe) {
    return cascade.first_probe + cascade.spacing_px * vec2(probe);
}

// One of the four probes around a point, and its bilinear weight.
ivec2 corner_probe(Cascade cascade, vec2 position, int corner, out float weight) {
    vec2 among = (position - cascade.first_probe) / cascade.spacing_px;
    ivec2 offset = ivec2(corner & 1, corner >> 1);
    vec2 weights = mix(1.0 - fract(among), fract(among), bvec2(offset));
    weight = weights.x * weights.y;
    return clamp(ivec2(floor(among)) + offset, ivec2(0), cascade.probes - 1);
}

int entry_index(Cascade cascade, ivec2 probe, int entry) {
    return (entry * cascade.probes.y + probe.y) * cascade.probes.x + probe.x;
}

// With the fix, a ray starts exactly where those of the level below end.
vec2 ray_start(vec2 position, int direction) {
    int group = BILINEAR_FIX ? BRANCHING : 1;
    return position + params.cascade.start_px * heading(direction / group, params.cascade.directions / group);
}

vec2 ray_end(vec2 position, int direction) {
    return position + (params.cascade.end_px + params.overlap_px) * heading(direction, params.cascade.directions);
}

// The mean of the upper probe's directions that share out `direction`.
vec3 upper_radiance(ivec2 probe, int direction) {
    if (is_top()) return sky_along(direction);
    const int entries = PRE_AVERAGED ? 1 : BRANCHING;
    vec3 sum = vec3(0.0);
    for (int i = 0; i < entries; ++i)
        sum += unpack4(upper[entry_index(params.upper, probe, entries * direction + i)]).rgb;
    return sum / float(entries);
}

// The bilinear fix (Osborne and Sannikov 2024) traces a ray to each upper probe's own interval, and interpolates last.
// One ray for all four counts light twice or not at all where the intervals fail to meet, which shows as rings.
// This is the share of one corner; without the fix, corner 0 has everything.
vec3 merged_radiance(vec2 position, int direction, int corner) {
    if (!BILINEAR_FIX && corner > 0) return vec3(0.0);
    vec2 towards = position;
    vec4 far = vec4(0.0);
    for (int i = 0; i < (BILINEAR_FIX ? 1 : 4); ++i) {
        float weight;
        ivec2 probe = corner_probe(params.upper, position, corner + i, weight);
        far += weight * vec4(upper_radiance(probe, direction), 1.0);
        if (BILINEAR_FIX) towards = probe_position(params.upper, probe);
    }
    Interval near = trace(ray_start(position, direction), ray_end(towards, direction), direction);
    return far.a * near.radiance + near.transmittance * far.rgb;
}

#endif
