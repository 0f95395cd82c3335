#version 460
// Folds this frame's samples into their cells. The thread of the last sample in a cell's chain does the cell's work.
#define CACHE_WRITABLE
#include "gi/surface_cache/cache.glsl"

layout(local_size_x = LIST_GROUP) in;

// A cell that is seldom hit forgets by age as well as by count.
const float MEMORY_FRAMES = 16.0;

const float KNOWN = 1e-35;  // tells darkness that was measured from a new cell's zero

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= served_count()) return;
    uint slot = cache_bounces[index].cell;
    if (slot == NONE || cache_bounces[index].next != 0u) return;
    CacheCell cell = cache_cells[slot];

    vec4 reflected = vec4(0.0), incoming = vec4(0.0);
    vec3 albedo_without_bounce = vec3(0.0), guessed = vec3(0.0);
    for (uint link = cell.newest; link != 0u; link = cache_bounces[link - 1u].next) {
        CacheBounce next = cache_bounces[link - 1u];
        CacheDirect direct = cache_directs[link - 1u];
        reflected += vec4(direct.reflected, 1.0);
        if (next.incoming.x < 0.0) {
            albedo_without_bounce += direct.albedo;
            if (cell.incoming.x == 0.0)
                guessed += direct.albedo * unpack_radiance(uvec4(served_requests[link - 1u].guess, 0u, 0u));
        } else {
            reflected.rgb += direct.albedo * next.incoming;
            incoming += vec4(next.incoming, 1.0);
        }
        // Any rule would do that does not depend on the order of the chain.
        if (next.wall.normal > cell.wall.normal ||
            (next.wall.normal == cell.wall.normal && next.wall.offset > cell.wall.offset)) {
            cell.wall = next.wall;
        }
    }

    float kept = min(cell.weight, max(cache.window - reflected.w, 0.0)) *
                 exp(-float(frame.index - cell.updated) / MEMORY_FRAMES);
    float kept_incoming = cell.incoming.x > 0.0 ? kept : 0.0;
    if (incoming.w > 0.0)
        cell.incoming = max((cell.incoming * kept_incoming + incoming.rgb) / (kept_incoming + incoming.w), KNOWN);
    // A bounce ray that met an unlit cell takes the mean of the others, or failing that its request's guess.
    reflected.rgb += cell.incoming.x == 0.0 ? guessed : albedo_without_bounce * (cell.incoming - KNOWN);
    cell.reflected = (cell.reflected * kept + reflected.rgb) / (kept + reflected.w);
    cell.weight = kept + reflected.w;
    cell.updated = frame.index;
    cell.newest = 0u;
    cache_cells[slot] = cell;
}
