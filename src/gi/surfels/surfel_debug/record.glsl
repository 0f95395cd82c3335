// sample.glsl with recording on. The includer declares `LookupRecord lookup`.
#ifndef LAMBENT_GI_SURFELS_SURFEL_DEBUG_RECORD_GLSL
#define LAMBENT_GI_SURFELS_SURFEL_DEBUG_RECORD_GLSL

#include "gi/surfels/pool.glsl"

// A surfel is reported a little above its surface, where a ray from a neighbouring pixel can reach it.
void record_surfel(uint slot, float falloff, float wrap, float sight, float confidence, float weight, vec3 irradiance) {
    if (lookup.probe_count == MAX_PROBE_RECORDS) return;
    SurfelDisc disc = discs[slot];
    Estimate light = surfels[slot].light;
    float size_m = radius_m(disc.position);
    lookup.probes[lookup.probe_count++] =
        ProbeRecord(slot, 0u, 0u, disc.position + 0.1 * size_m * unpack_direction(disc.normal), size_m, 1.0, falloff,
                    wrap, sight, confidence, weight, irradiance, light.moments.x, frame.index - surfels[slot].born,
                    light.blend, PI * standard_error(light.moments), light.lag, NONE, 0u);
}

#define INSPECT(call) call
#include "gi/surfels/sample.glsl"

void record_lookup(ivec2 pixel, PixelSurface surface) {
    lookup.probe_count = lookup.clipmap = lookup.sqrt_blending = 0u;
    lookup.sample_position = surface.position;
    lookup.total_weight = sample_surfels(surface.position, surface.normal).w;
    lookup.miss = uint(lookup.total_weight <= MIN_TOTAL_WEIGHT);
    for (uint i = 0u; lookup.miss == 0u && i < lookup.probe_count; ++i) lookup.probes[i].weight /= lookup.total_weight;
}

#endif
