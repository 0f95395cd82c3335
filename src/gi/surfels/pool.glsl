// The surfels' storage, and their grid. Define SURFELS_WRITABLE before including this to change them.
#ifndef LAMBENT_GI_SURFELS_POOL_GLSL
#define LAMBENT_GI_SURFELS_POOL_GLSL

#include "gi/gather/blocks.glsl"
#include "gi/gather/estimate.glsl"
#include "gi/gather/hemisphere.glsl"
#include "gi/surfels/params.h"
#include "gpu/containers.glsl"

#ifdef SURFELS_WRITABLE
#define SURFEL_ACCESS
#else
#define SURFEL_ACCESS readonly
#endif

// clang-format off
layout(push_constant, scalar) uniform Push { SurfelParams params; };
SURFEL_ACCESS buffer Surfels { Surfel surfels[]; };
layout(std430) SURFEL_ACCESS buffer Discs { SurfelDisc discs[]; };
layout(std430) SURFEL_ACCESS buffer Reaches { SurfelReach reaches[]; };
layout(std430) SURFEL_ACCESS buffer Lights { uvec4 surfel_lights[]; };
SURFEL_ACCESS buffer Sightings { uint sightings[]; };  // the last frame in which each covered a pixel
SURFEL_ACCESS buffer Census { SurfelCensus census; };
SURFEL_ACCESS buffer CellCounts { uint cell_counts[]; };
SURFEL_ACCESS buffer Grid { uint grid[]; };  // each cell's slots, in any order
// clang-format on

const float THICKNESS = 0.4;  // how far from its plane a surfel reaches, over its radius
// A surfel is replaced once the camera has made its radius this many times larger or smaller.
const float RADIUS_RANGE = 3.0;
const uint REACH_SECTORS = 4u * REACH_WORDS;

float radius_m(vec3 position) {
    return params.radius * view_height_m(position);
}

// Slices are two radii deep, so in perspective they grow with distance.
float slice_at(float depth_m) {
    return (frame.view.orthographic != 0u ? depth_m : log(max(depth_m, 1e-20))) /
           (4.0 * params.radius * frame.view.half_extent.y);
}

// From a position in the picture and a depth.
vec3 grid_position(vec3 projected) {
    return vec3(projected.xy / (params.radius * float(frame.size.y)), slice_at(projected.z));
}

uint cell_at(ivec3 coords) {
    uvec2 tile = uvec2(clamp(coords.xy, ivec2(0), ivec2(params.tiles) - 1));
    return (tile.y * params.tiles.x + tile.x) * GRID_SLICES + uint(coords.z) % GRID_SLICES;
}

// The part of `grid` that lists the surfels about a point: its first index, and the one after its last.
uvec2 listed_about(vec3 position) {
    uint cell = cell_at(ivec3(floor(grid_position(project(frame.view, position)))));
    return cell * CELL_SURFELS + uvec2(0u, min(cell_counts[cell], CELL_SURFELS));
}

// What a lookup needs of a surfel's light.
struct SurfelLight {
    vec3 irradiance;
    vec3 gradient;
    float confidence;  // below 1 while it has few rays
    uint clock;
};

uvec4 pack_light(SurfelLight light) {
    return uvec4(pack_radiance(light.irradiance).xy, packSnorm4x8(vec4(light.gradient / 2.0, light.confidence)),
                 light.clock);
}

SurfelLight unpack_light(uvec4 bits) {
    vec4 values = unpackSnorm4x8(bits.z);
    return SurfelLight(unpack_radiance(bits), 2.0 * values.xyz, values.w, bits.w);
}

#endif
