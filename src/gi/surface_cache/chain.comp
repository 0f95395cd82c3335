#version 460
// Reads the light at each bounce ray's hit, and chains the sample to its cell.
#define CACHE_WRITABLE
#include "gi/surface_cache/cache.glsl"
#include "scene/sky.glsl"

layout(local_size_x = LIST_GROUP) in;
layout(constant_id = 8) const bool TRACE_BOUNCE = true;

const uint MAX_DEPTH = 32u;

// The plane of a hit, if it passes through the cell that the ray left.
CacheWall wall_of(Contact contact, CacheRequest request, CacheAddress address) {
    float cells_per_m = exp2(float(-request.level));
    uint normal = pack_direction(contact.normal) | 1u;
    float offset = dot(address.local + (contact.position - request.position) * cells_per_m, unpack_direction(normal));
    bool crosses = contact.t * cells_per_m < 1.0 && abs(offset) < 0.5 * dot(abs(contact.normal), vec3(1.0));
    // Set back a little, so that points on the wall itself are in front of it.
    return CacheWall(crosses ? normal : 0u, offset - 0.001);
}

// Follows the bounce ray. Its hit may become a request for the next frame, which is how surfaces that no gather sees
// are kept lit, and how light reaches any depth.
void bounce(CacheRequest request, Hit hit, CacheAddress address, inout CacheBounce result) {
    uint seed = hash(request.seed, request.depth);
    Ray ray = bounce_ray(request);
    if (missed(hit)) {
        result.incoming = capped_sky_radiance(ray.direction);
        return;
    }
    Contact contact = contact_of(ray, hit);
    int level = cache_level(contact.position, hit.t, cache.bounce_coarseness);
    uint slot = find_cache_cell(cache_address(contact.position, contact.normal, level));
    if (is_lit(slot)) {
        result.source = slot;
        result.incoming = cache_cells[slot].reflected;
    }
    result.wall = wall_of(contact, request, address);

    float chance = min(request_chance(slot, cache.continuation), float(cache.walkers) / coarse_count(served_count()));
    if (request.depth < MAX_DEPTH && random(seed) < chance) {
        request_light(hit, contact, level, seed, request.depth + 1u, request.guess);
    }
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= served_count()) return;
    CacheRequest request = served_requests[index];
    CacheAddress address = cache_address(request.position, unpack_direction(request.normal), request.level);
    CacheBounce result = CacheBounce(NONE, NONE, NONE, vec3(-1.0), CacheWall(0u, 0.0));
    if (TRACE_BOUNCE) bounce(request, cache_hits[index], address, result);
    count_rays(cache_directs[index].rays + uint(TRACE_BOUNCE));

    bool room;
    result.cell = insert_cache_cell(address, result.wall, room);
    if (!room) result.wall.normal = 0u;
    if (result.cell != NONE) result.next = atomicExchange(cache_cells[result.cell].newest, index + 1u) - 1u;
    cache_bounces[index] = result;
}
