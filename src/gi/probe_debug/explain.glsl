// main() of a kernel that records and judges the inspected pixel's lookup. Each thread checks one probe. The includer
// declares a shared `LookupRecord lookup`, and defines `void record_lookup(ivec2 pixel, PixelSurface surface)`.
#ifndef LAMBENT_GI_PROBE_DEBUG_EXPLAIN_GLSL
#define LAMBENT_GI_PROBE_DEBUG_EXPLAIN_GLSL

#include "render/gbuffer.glsl"
#include "render/inspect/verdict.glsl"

layout(local_size_x = MAX_PROBE_RECORDS) in;

// clang-format off
writeonly buffer LookupBlock { LookupRecord lookup_record; };
// clang-format on

void main() {
    uint i = gl_LocalInvocationID.x;
    PixelSurface surface = surface_at(frame.inspected);
    if (surface.depth_m == 0.0) {
        lookup_record.probe_count = 0u;
        return;
    }
    if (i == 0u) record_lookup(frame.inspected, surface);
    barrier();
    if (i < lookup.probe_count) {
        check_probe(i, ray_origin_at(frame.inspected), true);
        lookup_record.probes[i] = lookup.probes[i];
    }
    barrier();
    if (i != 0u) return;
    lookup_record.sample_position = lookup.sample_position;
    lookup_record.clipmap = lookup.clipmap;
    lookup_record.total_weight = lookup.total_weight;
    lookup_record.miss = lookup.miss;
    lookup_record.sqrt_blending = lookup.sqrt_blending;
    lookup_record.judgement = judge();
    lookup_record.probe_count = lookup.probe_count;
}

#endif
