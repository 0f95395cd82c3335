#version 460
// Folds this frame's samples into their cells.
#include "gi/surface_cache/chain.glsl"

layout(local_size_x = LIST_GROUP) in;

const float INCOMING_WINDOW = 256.0;

// A bounce ray that met an unlit cell takes the mean of earlier ones, or failing that its request's guess.
vec3 reflected_by(uint i, CacheCell cell) {
    vec3 incoming = cache_bounces[i].incoming;
    if (incoming.x < 0.0)
        incoming =
            cell.incoming_weight > 0.0 ? cell.incoming : unpack_radiance(uvec4(served_requests[i].guess, 0u, 0u));
    return cache_directs[i].reflected + cache_directs[i].albedo * incoming;
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (!owns_chain(index)) return;
    uint slot = cache_bounces[index].cell;
    CacheCell cell = cache_cells[slot];
    uint first = cell.newest - 1u;

    mat2x3 peaks = mat2x3(0.0);
    FOR_EACH_SAMPLE(i, first) {
        peaks = mat2x3(max(peaks[0], reflected_by(i, cell)), max(peaks[1], cache_bounces[i].incoming));
        // Any rule would do that does not depend on the order.
        CacheWall wall = cache_bounces[i].wall;
        if (wall.normal > cell.wall.normal || (wall.normal == cell.wall.normal && wall.offset > cell.wall.offset))
            cell.wall = wall;
    }
    vec4 reflected = vec4(0.0), incoming = vec4(0.0);
    FOR_EACH_SAMPLE(i, first) {
        reflected += vec4(round(reflected_by(i, cell) / exact_step(peaks[0])), 1.0);
        if (cache_bounces[i].incoming.x >= 0.0)
            incoming += vec4(round(cache_bounces[i].incoming / exact_step(peaks[1])), 1.0);
    }
    reflected.rgb *= exact_step(peaks[0]);
    incoming.rgb *= exact_step(peaks[1]);

    if (frame.watchful != 0u && cell.weight > 0.0) {
        report_evidence(EVIDENCE_CACHE, index / gl_SubgroupSize, luminance(reflected.rgb),
                        reflected.w * luminance(cell.reflected));
    }
    // The cache's lag adds to its gather's at every bounce, so its time constant is a quarter of the clock's.
    float fade = history_weight(cell.clock);
    float kept = min(cell.weight, max(cache.window - reflected.w, 0.0)) * (fade * fade) * (fade * fade);
    cell.incoming_weight = min(cell.incoming_weight, INCOMING_WINDOW) * fade * fade + incoming.w;
    if (incoming.w > 0.0) cell.incoming += (incoming.rgb - incoming.w * cell.incoming) / cell.incoming_weight;
    cell.reflected = (cell.reflected * kept + reflected.rgb) / (kept + reflected.w);
    cell.weight = kept + reflected.w;
    cell.samples = min(cell.samples + uint(reflected.w), 0xffffu);
    cell.updated = frame.index;
    cell.clock = history.ticks;
    cell.first = first;
    cell.newest = 0u;
    cache_cells[slot] = cell;
}
