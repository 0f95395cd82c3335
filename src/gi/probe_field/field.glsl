// The field's storage, and the clipmaps' geometry. Define FIELD_WRITABLE before including this to change the field,
// or LINKS_WRITABLE to change only links and probes.
#ifndef LAMBENT_GI_PROBE_FIELD_FIELD_GLSL
#define LAMBENT_GI_PROBE_FIELD_FIELD_GLSL

#include "gi/gather/blocks.glsl"
#include "gi/gather/estimate.glsl"
#include "gi/probe_field/params.h"
#include "gpu/containers.glsl"

#ifdef FIELD_WRITABLE
#define FIELD_ACCESS
#else
#define FIELD_ACCESS readonly
#endif

#if defined(FIELD_WRITABLE) || defined(LINKS_WRITABLE)
#define LINK_ACCESS
#else
#define LINK_ACCESS readonly
#endif

// The options of the same names.
layout(constant_id = 16) const uint IRRADIANCE_SIDE = 5u;
layout(constant_id = 17) const uint OCCLUSION_SIDE = 9u;
layout(constant_id = 18) const bool RELOCATION = true;
layout(constant_id = 19) const bool ADAPTIVE_PLACEMENT = true;
layout(constant_id = 20) const bool LINKS = true;
layout(constant_id = 21) const bool SQUARED_VALIDITY = false;
layout(constant_id = 22) const bool SQRT_BLENDING = false;

// clang-format off
layout(push_constant, scalar) uniform Push { FieldParams field; };
layout(std430) FIELD_ACCESS buffer CellKeys { uvec4 cell_keys[]; };
FIELD_ACCESS buffer Census { FieldCensus census; };
FIELD_ACCESS buffer Cells { FieldCell cells[]; };
layout(std430) LINK_ACCESS buffer Links { uvec2 links[]; };  // for each corner of each cell
FIELD_ACCESS buffer MarkedCells { WorkList marked; uint marked_cells[]; };
layout(std430) FIELD_ACCESS buffer ProbeKeys { uvec4 probe_keys[]; };
LINK_ACCESS buffer Probes { Probe probes[]; };
layout(std430) FIELD_ACCESS buffer Poses { ProbePose poses[]; };
layout(std430) FIELD_ACCESS buffer Notes { ProbeNote notes[]; };
// Octahedral maps whose outer texels lie on the map's edge, so that filtering needs no border.
// Irradiance is (sum of weight * radiance, sum of weight); occlusion is 8-bit (mean depth, deviation, weight).
layout(std430) FIELD_ACCESS buffer IrradianceAtlas { vec4 irradiance_atlas[]; };
FIELD_ACCESS buffer OcclusionAtlas { uint occlusion_atlas[]; };
// clang-format on

const float MAX_DEPTH_CELLS = 2.5;  // no client is further from its probe
const float BLEND_BAND = 0.2;       // of a level: the outer part of a clipmap that fades into the next

DEFINE_TABLE_FIND(find_cell, cell_keys, field.slots)
DEFINE_TABLE_FIND(find_probe, probe_keys, field.slots)

float cell_size_m(uint level) {
    return field.finest_cell_m * exp2(float(level));
}

ivec3 corner_offset(uint corner) {
    return ivec3(corner, corner >> 1u, corner >> 2u) & 1;
}

// Cells are keyed by where they are in the world, so a clipmap scrolls without moving any data.
Key cell_key(ivec3 coords, uint level) {
    return make_key(coords + cell_offset(frame.grid_origin, cell_size_m(level)), level);
}

Key probe_key(ivec3 vertex, uint level, uint which) {
    return make_key(vertex + cell_offset(frame.grid_origin, cell_size_m(level)), level * PROBES_PER_CORNER + which);
}

uint frames_unused(Probe probe) {
    return (frame.index << 2u) - (probe.used & ~3u) >> 2u;
}

bool in_use(Probe probe) {
    return probe.used != 0u && frames_unused(probe) < 4u;
}

// The finest clipmap that reaches a point, and the next one's share of its light.
struct Clipmap {
    uint level;
    float next_share;
};

Clipmap clipmap_at(vec3 position) {
    float size_m =
        max(field.cell_per_view_height * view_height_m(position), 256.0 * max_component(abs(position)) * exp2(-20.0));
    float exact = clamp(log2(max(size_m / field.finest_cell_m, 0.5)), -0.5, field.coarsest_level - 0.5);
    float level = ceil(exact);
    return Clipmap(uint(max(level, 0.0)), smoothstep(level - BLEND_BAND, level, exact));
}

// Where a surface point looks the field up: moved off the surface, so that the surface does not hide it from probes.
vec3 sample_position(vec3 position, vec3 normal, vec3 view, float size_m) {
    float view_bias_m = field.view_bias * min(size_m, distance(position, frame.view.position));
    return position + normal * (field.normal_bias * size_m) + view * view_bias_m;
}

ivec3 cell_coords(vec3 position, vec3 normal, vec3 view, uint level) {
    float size_m = cell_size_m(level);
    return ivec3(floor(sample_position(position, normal, view, size_m) / size_m));
}

// How well a relocated probe stands for a sample: best if it faces the same way from the same plane.
float affinity(vec3 probe_normal, vec3 to_probe_cells, vec3 normal) {
    float wrap = 0.5 + 0.5 * dot(probe_normal, normal);
    float height = 3.0 * dot(to_probe_cells, normal);
    return (wrap * wrap * wrap * wrap + 0.002) / (1.0 + height * height);
}

// Passes over the marked cells run one thread for each corner.
struct Corner {
    uint cell;
    uint number;
    ivec3 vertex;
    uint level;
};

bool this_corner(out Corner corner) {
    uint index = gl_GlobalInvocationID.x / CELL_CORNERS, number = gl_GlobalInvocationID.x % CELL_CORNERS;
    if (index >= marked.count) return false;
    uint cell = marked_cells[index];
    corner = Corner(cell, number, cells[cell].coords + corner_offset(number), cells[cell].level);
    return true;
}

#endif
