// Keeping a surfel on its triangle, and in the grid.
#ifndef LAMBENT_GI_SURFELS_ANCHOR_GLSL
#define LAMBENT_GI_SURFELS_ANCHOR_GLSL

#define SURFELS_WRITABLE
#include "gi/surfels/pool.glsl"
#include "scene/surface.glsl"

SurfelAnchor anchor_at(Hit hit, vec3 position, vec3 normal) {
    BvhTriangle triangle = triangle_of(hit);
    if (is_deformed(triangle.instance)) {
        return SurfelAnchor(triangle.instance, triangle.triangle,
                            point_on(triangle.triangle, hit.barycentrics, 0.0).weights,
                            vec3(dot(front_of(triangle), normal) > 0.0 ? 1.0 : -1.0));
    }
    return SurfelAnchor(triangle.instance, triangle.triangle,
                        instances[triangle.instance].mesh_from_world * vec4(position, 1.0),
                        normal * mat3(instances[triangle.instance].world_from_mesh));
}

SurfelDisc disc_of(SurfelAnchor anchor) {
    if (is_deformed(anchor.instance)) {
        uvec3 indices = deformed_corners(anchor.instance, triangles[anchor.triangle].vertices);
        mat3 corners = mat3(deformed[indices.x].position, deformed[indices.y].position, deformed[indices.z].position);
        anchor.position = corners * anchor.position;
        anchor.normal = anchor.normal.x * cross(corners[1] - corners[0], corners[2] - corners[0]);
    }
    vec3 position = instances[anchor.instance].world_from_mesh * vec4(anchor.position, 1.0);
    vec3 normal = normalize_or(anchor.normal * mat3(instances[anchor.instance].mesh_from_world), vec3(0.0, 0.0, 1.0));
    vec3 magnitude = abs(position) + abs(instances[anchor.instance].world_from_mesh[3]);
    return SurfelDisc(position + normal * (4.0 * rounding_m(magnitude)), pack_direction(normal) | 1u);
}

// The cells that a surfel may cover. It is empty out of view.
struct CellRange {
    ivec3 first;
    ivec3 count;
};

CellRange cells_of(SurfelDisc disc) {
    vec3 projected = project(frame.view, disc.position);
    if (!(projected.z > 0.0)) return CellRange(ivec3(0), ivec3(0));
    // The planes through the camera and the surfel, along each axis of the picture, then the view axis.
    bool perspective = frame.view.orthographic == 0u;
    vec2 slant = perspective ? view_plane(projected.xy) : vec2(0.0);
    vec3 normal = unpack_direction(disc.normal) * frame.view.world_from_camera;
    vec3 across = abs(vec3(normal.xy + slant * normal.z, normal.z));
    vec3 squares = vec3(1.0 + slant * slant, 1.0);
    vec3 extent_m =
        radius_m(disc.position) * min(sqrt(max(squares - across * across, 0.0)) + THICKNESS * across, sqrt(squares));
    float tile_m = params.radius * 2.0 * frame.view.half_extent.y * (perspective ? projected.z : 1.0);
    vec2 center = grid_position(projected).xy, tiles = min(extent_m.xy / tile_m, 4.0);
    vec3 lo = vec3(max(center - tiles, 0.0), slice_at(max(projected.z - extent_m.z, 0.5 * projected.z)));
    vec3 hi = vec3(min(center + tiles, vec2(params.tiles) - 0.5), slice_at(projected.z + extent_m.z));
    if (any(greaterThan(lo, hi))) return CellRange(ivec3(0), ivec3(0));
    ivec3 first = ivec3(floor(lo));
    return CellRange(first, min(ivec3(floor(hi)) - first + 1, ivec3(9, 9, GRID_SLICES)));
}

void list_surfel(uint slot, CellRange cells) {
    for (int i = 0; i < cells.count.x * cells.count.y * cells.count.z; ++i) {
        uint cell =
            cell_at(cells.first + ivec3(i, i / cells.count.x, i / (cells.count.x * cells.count.y)) % cells.count);
        uint place = atomicAdd(cell_counts[cell], 1u);
        if (place < CELL_SURFELS) grid[cell * CELL_SURFELS + place] = slot;
    }
}

#endif
