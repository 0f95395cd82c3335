#version 460
// The second half: each cell takes up its samples' gains.
#include "gi/surface_cache/chain.glsl"

layout(local_size_x = LIST_GROUP) in;

void main() {
    if (!owns_chain(gl_GlobalInvocationID.x)) return;
    uint slot = cache_bounces[gl_GlobalInvocationID.x].cell;
    vec3 peak = vec3(0.0), steps = vec3(0.0);
    FOR_EACH_SAMPLE(i, cache_cells[slot].first) peak = max(peak, abs(cache_directs[i].reflected));
    FOR_EACH_SAMPLE(i, cache_cells[slot].first) steps += round(cache_directs[i].reflected / exact_step(peak));
    cache_cells[slot].reflected =
        max(cache_cells[slot].reflected + steps * exact_step(peak) / cache_cells[slot].weight, 0.0);
}
