#version 460
// One cosine-weighted ray from each requested point. It touches no cell, so that it can overlap a gather's rays.
#include "gi/surface_cache/cache.glsl"

layout(local_size_x = LIST_GROUP) in;

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= served_count()) return;
    CacheRequest request = served_requests[index];
    cache_hits[index] = trace(bounce_ray(request), TRACE_CLOSEST, request.seed);
}
