#version 460
// Frees the cells that no ray has used lately, in one slice of the table, and counts that slice.
#define CACHE_WRITABLE
#include "gi/surface_cache/cache.glsl"

layout(local_size_x = 128) in;

// clang-format off
buffer Occupied { uint occupied; };
// clang-format on

const uint LIFE_FRAMES = 64u;

void main() {
    uint slot = (frame.index % CACHE_SWEEP_FRAMES) * (cache.slots / CACHE_SWEEP_FRAMES) + gl_GlobalInvocationID.x;
    if (cache_keys[slot / 4u][slot % 4u] == 0u) return;
    uint count = subgroupAdd(1u);
    if (subgroupElect()) atomicAdd(occupied, count);
    if (frame.index - cache_cells[slot].touched < LIFE_FRAMES) return;
    cache_keys[slot / 4u][slot % 4u] = 0u;
    cache_cells[slot] = CacheCell(vec3(0.0), 0.0, CacheWall(0u, 0.0), 0u, 0u, vec3(0.0), 0u, 0u, 0u, 0.0, 0u);
}
