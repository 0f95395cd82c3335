#version 460
// With field.bounce=probes: lights the cache's samples from the field, and makes the winning marks their cells'
// clients.
#include "gi/probe_field/mark.glsl"
#include "gi/probe_field/sample.glsl"
#include "gi/surface_cache/cache.glsl"

layout(local_size_x = LIST_GROUP) in;

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= served_count()) return;
    CacheRequest request = served_requests[index];
    vec3 normal = unpack_direction(request.normal);
    vec4 light = sample_field(request.position, normal, normal);
    if (light.w > 0.0) cache_bounces[index].incoming = light.rgb / PI;

    if (request.depth >= RANK_PIXEL) return;
    uint finest = clipmap_at(request.position).level;
    for (uint level = finest; level <= finest + 1u; ++level) {
        uint slot = find_cell(cell_key(cell_coords(request.position, normal, normal, level), level));
        if (slot != NONE && cells[slot].ticket == ticket_of_hit(request.depth, request.seed)) {
            cells[slot].client = Client(request.position, request.normal);
        }
    }
}
