// Finding a surface point's cell, reading it, and asking for it to be lit.
// Define CACHE_WRITABLE before including this to insert or change cells.
#ifndef LAMBENT_GI_SURFACE_CACHE_CACHE_GLSL
#define LAMBENT_GI_SURFACE_CACHE_CACHE_GLSL

#include "gi/surface_cache/params.h"
#include "gpu/containers.glsl"
#include "render/frame.glsl"
#include "render/history/history.glsl"
#include "render/radiance.glsl"
#include "scene/surface.glsl"

#ifdef CACHE_WRITABLE
#define CACHE_ACCESS
#else
#define CACHE_ACCESS readonly
#endif

// clang-format off
uniform CacheBlock { CacheParams cache; };
layout(std430) CACHE_ACCESS buffer CacheKeys { uvec4 cache_keys[]; };
layout(std430) CACHE_ACCESS buffer CacheCells { CacheCell cache_cells[]; };
// Requests that the next update will serve, and those that the current one does.
buffer CacheQueue { WorkList cache_queue; CacheRequest queued_requests[]; };
readonly buffer CacheServed { WorkList cache_served; CacheRequest served_requests[]; };
buffer CacheDirects { CacheDirect cache_directs[]; };
buffer CacheBounces { CacheBounce cache_bounces[]; };
buffer CacheHits { Hit cache_hits[]; };
// clang-format on

DEFINE_TABLE_FIND(find_cache_key, cache_keys, cache.slots)

uint served_count() {
    return min(cache_served.count, cache.capacity);
}

Ray bounce_ray(CacheRequest request) {
    uint seed = ~request.seed;
    return Ray(request.position,
               frame_around(unpack_direction(request.normal)) * sample_cosine(vec2(random(seed), random(seed))), 0.0,
               FAR);
}

// Cells grow with the ray, since a far surface is seen through a wide cone, and with distance from the camera.
int cache_level(vec3 position, float ray_length_m, float coarseness) {
    float size_m = coarseness * max(cache.cone * ray_length_m, cache.detail * view_height_m(position));
    return int(round(log2(max(size_m, 64.0 * rounding_m(position) + 1e-9))));
}

// Where a surface point is in the grid.
struct CacheAddress {
    Key key;
    vec3 local;  // from the cell's centre, in cell sizes
};

CacheAddress cache_address(vec3 position, vec3 normal, int level) {
    // The grid is shifted off the round numbers that floors and walls lie on. The lift keeps a point to one side of
    // any wall in its own plane.
    vec3 grid = position * exp2(float(-level)) + 0.2887 + 0.002 * normal;
    vec3 size = abs(normal) * vec3(1.0, 1.03, 1.06);  // no ties at 45 degrees
    uint axis = size.x > max(size.y, size.z) ? 0u : size.y > size.z ? 1u : 2u;
    uint facing = 2u * axis + uint(normal[axis] < 0.0);
    ivec3 coords = ivec3(floor(grid)) + cell_offset(frame.grid_origin, exp2(float(level)));
    return CacheAddress(make_key(coords, uint(level) * 8u + facing), fract(grid) - 0.5);
}

Key key_behind(CacheAddress address, CacheWall wall) {
    return derive_key(address.key, dot(address.local, unpack_direction(wall.normal)) > wall.offset ? 1u : 2u);
}

// The cell's slot, or NONE.
uint find_cache_cell(CacheAddress address) {
    while (true) {
        uint slot = find_cache_key(address.key);
        if (slot == NONE || cache_cells[slot].wall.normal == 0u) return slot;
        address.key = key_behind(address, cache_cells[slot].wall);
    }
}

bool is_lit(uint slot) {
    return slot != NONE && cache_cells[slot].weight > 0.0;
}

bool knows_incoming(uint slot) {
    return slot != NONE && cache_cells[slot].incoming_weight > 0.0;
}

// (radiance, 1) of the first lit cell among this many levels, from the one that a ray this long visits; else 0.
vec4 read_cache(Contact contact, float ray_length_m, int levels) {
    int finest = cache_level(contact.position, ray_length_m, 1.0);
    for (int level = finest; level < finest + levels; ++level) {
        uint slot = find_cache_cell(cache_address(contact.position, contact.normal, level));
        if (is_lit(slot)) return vec4(cache_cells[slot].reflected, 1.0);
    }
    return vec4(0.0);
}

void request_light(Hit hit, Contact contact, int level, uint seed, uint depth, uvec2 guess) {
    uint index;
    LIST_APPEND(cache_queue, index, LIST_GROUP);
    if (index < cache.capacity) {
        queued_requests[index] =
            CacheRequest(hit, contact.position, pack_direction(contact.normal), level, seed, depth, guess);
    }
}

#ifdef CACHE_WRITABLE

DEFINE_TABLE_INSERT(insert_cache_key, find_cache_key, cache_keys, cache.slots)

// As find_cache_cell, but adds the cell. `room` says whether it can be split by `candidate`, a wall that is new to it.
uint insert_cache_cell(CacheAddress address, CacheWall candidate, out bool room) {
    room = true;
    for (uint splits = 1u;; ++splits) {
        uint slot = insert_cache_key(address.key);
        if (slot == NONE) return NONE;
        cache_cells[slot].touched = frame.index;
        CacheWall wall = cache_cells[slot].wall;
        if (wall.normal == 0u) return slot;
        float alignment = dot(unpack_direction(wall.normal), unpack_direction(candidate.normal));
        bool known = abs(alignment) > 0.9 && abs(wall.offset - candidate.offset * sign(alignment)) < 0.25;
        if (known || splits == CACHE_MAX_SPLITS) room = false;
        address.key = key_behind(address, wall);
    }
}

// How likely a hit on this cell is to be lit: `share` of them are, and more as the cell goes stale.
float request_chance(uint slot, float share) {
    if (!is_lit(slot)) return 1.0;
    const float stale_frames = 48.0;
    float age = float(frame.index - cache_cells[slot].updated) / stale_frames;
    return min(share + max(age, 1.0 - history_weight(cache_cells[slot].clock)), 1.0);
}

// Ends a gather's ray. Returns the cell to read, or NONE. In step, its light is there once SurfaceCache::resolve has
// run.
uint visit_cache(Ray ray, Hit hit, uint seed, uint depth, vec3 guess) {
    Contact contact = contact_of(ray, hit);
    // Requests store a packed normal, and must arrive at the same cell.
    contact.normal = unpack_direction(pack_direction(contact.normal));
    int level = cache_level(contact.position, hit.t, 1.0);
    bool room;
    uint slot = insert_cache_cell(cache_address(contact.position, contact.normal, level), CacheWall(0u, 0.0), room);
    if (slot != NONE && random(seed) < request_chance(slot, cache.refresh)) {
        request_light(hit, contact, level, seed, depth, pack_radiance(guess).xy);
    }
    if (slot != NONE && cache.in_step != 0u) return slot;
    // There was no room, or the light will come too late. A coarser cell is better than none, if it has had enough
    // bounce rays to find any wall that runs through it.
    const uint surveyed = 16u;
    for (int coarser = level + 1; !is_lit(slot) && coarser < level + 4; ++coarser) {
        slot = find_cache_cell(cache_address(contact.position, contact.normal, coarser));
        if (slot != NONE && cache_cells[slot].samples < surveyed) slot = NONE;
    }
    return slot;
}

#endif

#endif
