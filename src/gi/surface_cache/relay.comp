#version 460
// A further bounce with no rays, first half: each sample reads its bounce ray's cell again, and notes what it has
// gained.
#include "gi/surface_cache/cache.glsl"

layout(local_size_x = LIST_GROUP) in;

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= served_count()) return;
    uint source = cache_bounces[index].source;
    vec3 before = cache_bounces[index].incoming, now = source != NONE ? cache_cells[source].reflected : before;
    cache_directs[index].reflected = cache_directs[index].albedo * (now - before);
    cache_bounces[index].incoming = now;
}
