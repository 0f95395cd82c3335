// The field's irradiance at a surface point, from the probes at the corners of its cell
// (Majercik et al. 2019, "Dynamic Diffuse Global Illumination with Ray-Traced Irradiance Fields").
#ifndef LAMBENT_GI_PROBE_FIELD_SAMPLE_GLSL
#define LAMBENT_GI_PROBE_FIELD_SAMPLE_GLSL

#include "gi/gather/lookup_share.glsl"
#include "gi/probe_field/field.glsl"

// The debugger compiles this same file with recording on (field_debug/record.glsl).
#ifdef INSPECT
const bool INSPECTING = true;
#else
#define INSPECT(call)
const bool INSPECTING = false;
#endif

const float RAYS_PER_WEIGHT = 4.0;  // a uniform direction's mean clamped cosine is 1 / 4

// The four texels about a direction in a probe's frame.
struct Taps {
    uvec4 texels;
    vec4 weights;
};

Taps bilinear_taps(uint slot, vec3 direction, uint side) {
    vec2 position = (0.5 + 0.5 * octahedral_from_direction(direction)) * float(side - 1u);
    vec2 corner = clamp(floor(position), 0.0, float(side - 2u)), f = position - corner;
    return Taps((slot * side + uint(corner.y)) * side + uint(corner.x) + uvec4(0u, 1u, side, side + 1u),
                vec4(1.0 - f.x, f.x, 1.0 - f.x, f.x) * vec4(1.0 - f.yy, f.yy));
}

// Chance that a probe sees a point this far away, from the mean and variance of its hit distances, all in units of
// MAX_DEPTH_CELLS. One-sided Chebyshev bound: Donnelly and Lauritzen 2006, "Variance Shadow Maps". Cubed for contrast.
float chebyshev_visibility(uint slot, vec3 direction, float depth) {
    Taps taps = bilinear_taps(slot, direction, OCCLUSION_SIDE);
    vec2 moments = vec2(0.0);
    [[unroll]] for (int i = 0; i < 4; ++i) {
        vec2 texel = unpackUnorm4x8(occlusion_atlas[taps.texels[i]]).xy;
        moments += vec2(texel.x, dot(texel, texel)) * taps.weights[i];
    }
    // A flat wall has no variance; the floor is the square of a few of the atlas's steps.
    float variance = max(moments.y - moments.x * moments.x, 1e-4);
    float excess = max(min(depth, 1.0) - moments.x, 0.0);
    float bound = variance / (variance + excess * excess);
    return max(bound * bound * bound, field.chebyshev_floor);
}

// (sum of weight * radiance, sum of weight) about a normal in the probe's frame.
vec4 irradiance_sums(uint slot, vec3 normal) {
    Taps taps = bilinear_taps(slot, normal, IRRADIANCE_SIDE);
    return mat4(irradiance_atlas[taps.texels.x], irradiance_atlas[taps.texels.y], irradiance_atlas[taps.texels.z],
                irradiance_atlas[taps.texels.w]) *
           taps.weights;
}

// Irradiance over pi.
vec3 mean_radiance(uint slot, vec3 normal, vec4 sums) {
    return max(sums.rgb / max(sums.w, 1e-20) + notes[slot].correction * max(normal.z, 0.0), 0.0);
}

struct FieldQuery {
    vec3 position;
    vec3 normal;
    vec3 sample_position;
    float size_m;
};

// One probe's (weight * mean radiance, weight).
vec4 weigh_probe(uint link, FieldQuery query, float trilinear) {
    uint slot = link & LINK_SLOT_MASK;
    ProbePose pose = poses[slot];
    mat3 world_from_probe = frame_around(unpack_direction(pose.normal));
    vec3 normal = query.normal * world_from_probe;
    vec4 sums = irradiance_sums(slot, normal);
    vec3 radiance = mean_radiance(slot, normal, sums);

    vec3 from_probe = (query.sample_position - pose.position) / query.size_m;
    float facing = 0.5 + 0.5 * dot(normalize_or(pose.position - query.position, query.normal), query.normal);
    float wrap = RELOCATION ? affinity(world_from_probe[2], from_probe, query.normal) : facing * facing + 0.2;
    float chebyshev = chebyshev_visibility(slot, from_probe * world_from_probe, length(from_probe) / MAX_DEPTH_CELLS);
    // A probe that a quarter of the clients see is fully valid, so that neighbouring cells agree on it.
    float validity = min(float(link >> LINK_STRENGTH_SHIFT) / 64.0, 1.0);
    // A probe with few rays, or stale ones, yields to its neighbours.
    float confidence = min(sums.w * RAYS_PER_WEIGHT / 64.0, 1.0) * freshness(notes[slot].clock);

    float weight = wrap * chebyshev;
    weight =
        SQUARED_VALIDITY ? weight * max(weight * validity, field.min_weight) : max(weight, field.min_weight) * validity;
    if (weight < field.crush) weight *= weight * weight / (field.crush * field.crush);
    weight *= validity > 0.0 ? trilinear * confidence : 0.0;
    INSPECT(record_probe(slot, pose.position, validity, trilinear, wrap, chebyshev, confidence, weight, PI * radiance,
                         sums.w * RAYS_PER_WEIGHT));
    return vec4(SQRT_BLENDING ? sqrt(radiance) : radiance, 1.0) * weight;
}

// A probe with no validity has no weight, but the debugger shows its other terms.
bool consulted(uint link) {
    return INSPECTING ? link != 0u : link >> LINK_STRENGTH_SHIFT != 0u;
}

// share * (blended radiance, 1) from one clipmap, or 0 if interpolation misses there.
vec4 sample_clipmap(vec3 position, vec3 normal, vec3 view, uint level, float share) {
    float size_m = cell_size_m(level);
    FieldQuery query = FieldQuery(position, normal, sample_position(position, normal, view, size_m), size_m);
    vec3 grid = query.sample_position / size_m;
    uint cell = find_cell(cell_key(ivec3(floor(grid)), level));
    INSPECT(begin_clipmap(level, query.sample_position));

    vec4 sum = vec4(0.0);
    for (uint corner = lookup_lane(); corner < CELL_CORNERS; corner += LOOKUP_THREADS) {
        vec3 axes = max(mix(1.0 - fract(grid), fract(grid), bvec3(corner_offset(corner))), 0.001);
        float trilinear = axes.x * axes.y * axes.z;
        uvec2 pair = cell != NONE ? links[cell * CELL_CORNERS + corner] : uvec2(0u);
        INSPECT(begin_corner(corner, (floor(grid) + vec3(corner_offset(corner))) * size_m, trilinear, pair));
        if (consulted(pair.x)) sum += weigh_probe(pair.x, query, trilinear);
        if (ADAPTIVE_PLACEMENT && consulted(pair.y)) sum += weigh_probe(pair.y, query, trilinear);
    }
    sum = lookup_sum(sum);
    // Little more than the least that eight probes can weigh is a miss.
    bool found = sum.w > max(1.5 * float(CELL_CORNERS) * field.min_weight, 1e-30);
    INSPECT(end_clipmap(sum.w, found ? share : 0.0));
    return found ? sum * (share / sum.w) : vec4(0.0);
}

// (irradiance, 1), or 0 on a miss. Where one clipmap misses, the next stands in.
vec4 sample_field(vec3 position, vec3 normal, vec3 view) {
    Clipmap clipmap = clipmap_at(position);
    vec4 sum = vec4(0.0);
    for (uint coarser = 0u; coarser < 2u; ++coarser) {
        bool wanted = coarser == 0u || clipmap.next_share > 0.0 || sum.w == 0.0;
        if (!wanted && LOOKUP_THREADS == 1u) break;  // teams keep in step
        float share = coarser == 1u ? clipmap.next_share : 1.0 - clipmap.next_share;
        vec4 found = sample_clipmap(position, normal, view, clipmap.level + coarser, max(share, 1e-6));
        if (wanted) sum += found;
    }
    if (sum.w == 0.0) return sum;
    vec3 radiance = sum.rgb / sum.w;
    return vec4(PI * (SQRT_BLENDING ? radiance * radiance : radiance), 1.0);
}

#endif
