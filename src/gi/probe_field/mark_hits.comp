#version 460
// With field.bounce=probes: marks the cells that ray hits need. Rank falls with each bounce, so cells cannot keep each
// other alive.
#include "gi/probe_field/mark.glsl"
#include "gi/surface_cache/cache.glsl"

layout(local_size_x = LIST_GROUP) in;

void main() {
    if (gl_GlobalInvocationID.x >= served_count()) return;
    CacheRequest request = served_requests[gl_GlobalInvocationID.x];
    vec3 normal = unpack_direction(request.normal);
    if (request.depth < RANK_PIXEL)
        mark_cells(request.position, normal, normal, ticket_of_hit(request.depth, request.seed));
}
