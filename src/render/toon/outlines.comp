#version 460
// Finds the nearest hull that shows in each pixel. A group takes one tile of one hull at a time.
#include "render/toon/hull.glsl"
#include "render/toon/worklist.glsl"

layout(local_size_x = 64) in;

// clang-format off
layout(push_constant, scalar) uniform Push { HullParams params; };
readonly buffer Hulls { Hull hulls[]; };
readonly buffer HullTiles { WorkList hull_work; HullTile hull_tiles[]; };
// clang-format on
layout(r32ui) uniform uimage2D out_outlines;

void draw(Hull hull, uint index, ivec2 pixel) {
    Ray ray = camera_ray(ray_position(pixel));
    BvhTriangle triangle = BvhTriangle(hull.corners[0], 0u, hull.corners[1], 0u, hull.corners[2], 0u);
    vec3 found = intersect_triangle(triangle, prepare_ray(ray.origin, ray.direction));
    if (found.z <= ray.t_min) return;
    ToonPixel seen = toon_pixel_at(pixel);
    float depth_m = -dot(ray.direction, frame.view.world_from_camera[2]) * found.z;
    // Where the hull lies in its own surface, the surface wins.
    if (depth_m + 0.25 * pixel_size_m(depth_m) >= seen.hulls_m) return;
    if (HAS_CUTOUTS && coverage_at(point_on(hull.source.triangle, found.xy, 0.0)) == 0.0) return;
    uint before = imageAtomicMin(out_outlines, pixel, outline_key(depth_m, index, params.index_bits));
    if (before == NONE && !shows_toon(seen)) list_toon_pixel(pixel);
}

void main() {
    for (uint item = gl_WorkGroupID.x; item < min(hull_work.count, params.tile_capacity); item += MAX_GROUPS) {
        HullTile tile = hull_tiles[item];
        Hull hull = hulls[tile.hull];
        ivec2 size = unpack_pixel(tile.size);
        for (int i = int(gl_LocalInvocationID.x); i < size.x * size.y; i += int(gl_WorkGroupSize.x)) {
            draw(hull, tile.hull, unpack_pixel(tile.corner) + ivec2(i % size.x, i / size.x));
        }
    }
}
