#version 460
// Pushes each outlined triangle outwards, and lists the tiles of the picture that its back may show in.
#include "gpu/containers.glsl"
#include "render/toon/hull.glsl"

layout(local_size_x = 64) in;

// clang-format off
layout(push_constant, scalar) uniform Push { HullParams params; };
readonly buffer HullSpans { HullSpan hull_spans[]; };
writeonly buffer Hulls { Hull hulls[]; };
buffer HullTiles { WorkList hull_work; HullTile hull_tiles[]; };
// clang-format on

SceneTriangle source_of_hull(uint index) {
    uint lo = 0u, hi = params.span_count;
    while (hi - lo > 1u) {
        uint middle = (lo + hi) / 2u;
        if (hull_spans[middle].first_hull <= index) {
            lo = middle;
        } else {
            hi = middle;
        }
    }
    return SceneTriangle(hull_spans[lo].first.instance,
                         hull_spans[lo].first.triangle + index - hull_spans[lo].first_hull);
}

// Returns the pushed corner and its coverage. A line that is thinner than a pixel would break into dots, so it is drawn
// a pixel wide, and fainter (Persson 2012, "Phone-wire AA").
vec4 push_corner(vec3 position, vec3 normal, uint mode, float width) {
    float pixel_m = pixel_size_m(abs(project(frame.view, position).z)) + 1e-20;
    float pixels = mode == OUTLINE_WORLD ? width / pixel_m : width * float(frame.size.y);
    if (mode == OUTLINE_SCREEN) {
        // Across the picture only, and not at all where the surface faces the eye.
        vec3 back = frame.view.world_from_camera[2];
        float facing = dot(normal, towards_camera(position));
        normal = normalize_or(normal - back * dot(normal, back), vec3(0.0)) * (1.0 - facing * facing);
    }
    return vec4(position + normal * max(pixels, 1.0) * pixel_m, min(pixels, 1.0));
}

// The pixels about the part of a triangle that is in front of the camera, as (lo, hi), both included.
ivec4 pixel_bounds(mat3 corners) {
    float near_m = max(frame.view.near_clip, 1e-4);
    vec2 lo = vec2(FAR), hi = vec2(-FAR);
    [[unroll]] for (int i = 0; i < 6; ++i) {
        // Each end of each edge, drawn in to the near plane.
        vec3 from = corners[i / 2], to = corners[(i / 2 + 1 + i % 2) % 3];
        float from_m = project(frame.view, from).z, to_m = project(frame.view, to).z;
        if (max(from_m, to_m) <= near_m) continue;
        vec2 at = project(frame.view, from_m < near_m ? mix(from, to, (near_m - from_m) / (to_m - from_m)) : from).xy;
        lo = min(lo, at);
        hi = max(hi, at);
    }
    return ivec4(clamp(floor(lo), vec2(0.0), vec2(frame.size)), clamp(floor(hi), vec2(-1.0), vec2(frame.size - 1u)));
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= params.hull_count) return;
    Hull hull;
    hull.source = source_of_hull(index);
    BvhTriangle triangle = posed_triangle(hull.source);
    hull.corners = mat3(triangle.a, triangle.b, triangle.c);
    vec3 front = normalize_or(front_of(triangle), vec3(0.0));
    [[unroll]] for (int i = 0; i < 3; ++i) {
        TrianglePoint point = point_on(triangle.triangle, vec2(i == 1, i == 2), 0.0);
        uint material = point.triangle.material;
        float width = toon_materials[material].outline_width *
                      toon_texel(OUTLINE_TEXTURE, point, scrolled_uvs(point))[toon_materials[material].outline_channel];
        vec4 pushed = push_corner(hull.corners[i], vertex_normal(triangle.instance, point, front),
                                  toon_materials[material].outline_mode, width);
        hull.corners[i] = pushed.xyz;
        hull.coverage[i] = pushed.w;
    }
    triangle.a = hull.corners[0], triangle.b = hull.corners[1], triangle.c = hull.corners[2];
    bool shows = dot(front_of(triangle), towards_camera(triangle.a)) < 0.0 && max_component(hull.coverage) > 0.0;
    shows = shows && !passes(instances[triangle.instance].mask, TRACE_CAMERA);
    ivec4 bounds = pixel_bounds(hull.corners);
    if (!shows || any(greaterThan(bounds.xy, bounds.zw))) return;
    hulls[index] = hull;

    uvec2 size = uvec2(bounds.zw - bounds.xy + 1), tiles = (size + HULL_TILE - 1u) / HULL_TILE;
    uint count = tiles.x * tiles.y, first = atomicAdd(hull_work.count, count);
    atomicMax(hull_work.groups.x, min(first + count, MAX_GROUPS));
    for (uint i = 0u; i < count && first + i < params.tile_capacity; ++i) {
        uvec2 offset = uvec2(i % tiles.x, i / tiles.x) * HULL_TILE;
        uvec2 corner = uvec2(bounds.xy) + offset, sides = min(size - offset, HULL_TILE);
        hull_tiles[first + i] = HullTile(index, pack_pixel(ivec2(corner)), pack_pixel(ivec2(sides)));
    }
}
