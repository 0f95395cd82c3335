// A quadrant's coordinates and storage. The including kernel declares `params` first.
#ifndef LAMBENT_FLAT_HOLOGRAPHIC_QUADRANT_GLSL
#define LAMBENT_FLAT_HOLOGRAPHIC_QUADRANT_GLSL

#include "flat/grid.glsl"

layout(constant_id = 3) const bool SKIP_BURIED = false;

// clang-format off
layout(std430) readonly buffer Table { RayEntry table[]; };
// clang-format on

Quadrant quadrant = params.quadrant;

RayEntry ray_entry(int level, int ray) {
    return table[quadrant.table + table_start(level) + ray];
}

// +u and +v in the grid.
ivec2 forward() {
    return quadrant.forward;
}
ivec2 across() {
    return abs(forward().yx);
}

ivec2 pixel_at(int u, int v) {
    return max(-forward(), 0) * (grid.size - 1) + (u - quadrant.first_u) * forward() + v * across();
}

bool has_probe(int level, int column, int v) {
    return column <= last_column(quadrant, level) && uint(v) < uint(quadrant.rows);
}

// Every ray to a probe inside a wall is blocked, so whatever its entries hold counts for nothing.
bool needs_probe(int level, int column, int v) {
    if (!has_probe(level, column, v)) return false;
    return !SKIP_BURIED || !is_buried(face_of(pixel_at(column << level, v), -forward()));
}

// Rows are the fastest index, since they are the one extent that is large at every level.
// A level's intervals are in two buffers: its even columns serve only to build higher levels, and are not kept.
int interval_index(int level, int column, int ray, int v) {
    return (((column - first_column(quadrant, level)) >> 1) * ray_count(level) + ray) * quadrant.rows + v;
}

// A level's fluence is stored for the rays of the level below, which is all that reads it.
int fluence_index(int level, int column, int ray, int v) {
    return ((column - first_column(quadrant, level)) * ray_count(level - 1) + ray) * quadrant.rows + v;
}

// What a level's ray finds at the level above: the stored fluence or, beyond the grid, the sky's.
vec3 fluence_or_sky(uvec2 stored, bool inside, int level, int ray) {
    return mix(ray_entry(level, ray).sky, unpack4(stored).rgb, bvec3(inside));
}

// Level 0, which is never stored: from just inside probe (u, v) to just inside probe (u + 1, v + rise). It is exact for
// the whole beam between them. `slope` is that of the ray which this step is part of.
Interval step_across(int u, int v, int rise, float slope) {
    float length_px = sqrt(1.0 + slope * slope);
    ivec2 pixel = pixel_at(u, v);
    Interval near = through(pixel, 0.5 * length_px);
    if (rise != 0) near = join(near, crossing(face_of(pixel, rise * across())));
    pixel += rise * across();
    return join(near, join(through(pixel, 0.5 * length_px), crossing(face_of(pixel, forward()))));
}

// The fluence at an interval's start, from that at its end.
vec3 carry(Interval interval, RayEntry ray, vec3 beyond) {
    return ray.angle * interval.radiance + interval.transmittance * beyond;
}

#endif
