#version 460
// A level's fluence, from the level above. An even column is one of that level's; an odd column's rays end on one.
// Light only ever moves along rays, so none can pass a wall.
#include "flat/holographic/params.h"
// clang-format off
layout(push_constant, scalar) uniform Push { LevelParams params; };
// clang-format on
#include "flat/holographic/quadrant.glsl"

layout(local_size_x = 64, local_size_y = 2) in;

// Stored rays that a thread makes. The last thread also makes the quadrant's edge ray, which needs no further loads.
layout(constant_id = 2) const int RUN = MERGE_RUN;

// clang-format off
layout(std430) readonly buffer Upper { uvec2 upper[]; };
layout(std430) readonly buffer Odd { uvec2 odd[]; };
layout(std430) writeonly buffer OutFluence { uvec2 out_fluence[]; };
// clang-format on

vec3 upper_fluence(int column, int ray, int v) {
    int index = fluence_index(params.level + 1, column, ray, v);
    bool inside = has_probe(params.level + 1, column, v);
    return fluence_or_sky(upper[inside ? index : 0], inside, params.level, ray);
}

vec3 fluence(bool is_odd, int column, int ray, int v) {
    if (!is_odd) return upper_fluence(column / 2, ray, v);
    int index = interval_index(params.level, column, ray, v);
    vec3 beyond = upper_fluence((column + 1) / 2, ray, v + ray - (1 << params.level));
    return carry(LOAD_INTERVAL(odd, index, true), ray_entry(params.level, ray), beyond);
}

void merge_run(bool is_odd, int column, int first, int v) {
    // From ray 2 first - 2 on. One that does not exist loads a neighbour and zeroes it, which is quicker than a branch.
    vec4 fine[2 * MERGE_RUN + 5];
    [[unroll]] for (int i = 0; i < 2 * RUN + 3; ++i) {
        int wanted = 2 * first - 2 + i;
        int ray = i < 2 ? max(wanted, 0) : wanted;
        fine[i] = vec4(fluence(is_odd, column, ray, v), 0.0) * float(ray == wanted);
    }
    fine[2 * RUN + 3] = fine[2 * RUN + 4] = vec4(0.0);

    [[unroll]] for (int i = 0; i <= RUN; ++i) {
        int k = first + i, j = 2 * i;
        if (i == RUN && k != ray_count(params.level - 1) - 1) break;
        vec4 coarse = restrict_rays(params.level, k, fine[j], fine[j + 1], fine[j + 2], fine[j + 3], fine[j + 4]);
        out_fluence[fluence_index(params.level, column, k, v)] = pack4(vec4(coarse.rgb, 0.0));
    }
}

void main() {
    int v = int(gl_GlobalInvocationID.x), rows = quadrant.rows;
    int runs = (ray_count(params.level - 1) - 1) / RUN;
    int first = RUN * (int(gl_GlobalInvocationID.y) & (runs - 1)), nth = int(gl_GlobalInvocationID.y) >> findLSB(runs);
    int even = ((first_column(quadrant, params.level) + 1) & ~1) + 2 * nth;
    if (v >= rows) return;

    // Any thread may take any row of the even column. It takes one near where the odd rays end, to share their loads.
    int rise = (2 * first + RUN - (1 << params.level)) & ~3;
    int even_v = int(uint(v + rise + (rows << params.level)) % uint(rows));
    bool needs_odd = even > first_column(quadrant, params.level) && needs_probe(params.level, even - 1, v);
    bool needs_even = needs_probe(params.level, even, even_v);
    if (needs_odd) merge_run(true, even - 1, first, v);
    if (needs_even) merge_run(false, even, first, even_v);
}
