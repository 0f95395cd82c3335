// sample.glsl with recording on. The includer declares `LookupRecord lookup`.
#ifndef LAMBENT_GI_SCREEN_PROBES_SCREEN_DEBUG_RECORD_GLSL
#define LAMBENT_GI_SCREEN_PROBES_SCREEN_DEBUG_RECORD_GLSL

#include "gi/gather/estimate.glsl"
#include "gi/screen_probes/probes.glsl"

uniform usampler2D new_history;

// A probe is reported a little towards the camera, where a ray from a neighbouring pixel can reach it.
void record_probe(uint slot, uint corner, float bilinear, float wrap, float weight, vec3 irradiance, float lag) {
    if (slot == NONE) return;
    ProbeSite site = sites[slot];
    float unit_m = spacing_m(site.position);
    vec3 position = site.position + 0.25 * unit_m * towards_camera(site.position);
    lookup.probes[lookup.probe_count++] =
        ProbeRecord(slot, 0u, corner, position, unit_m, 1.0, bilinear, wrap, 1.0, 1.0, weight, irradiance, 0.0, 0u, 0.0,
                    PI * standard_error(probe_samples[slot].moments), lag, NONE, 0u);
}

#define INSPECT(call) call
#include "gi/screen_probes/sample.glsl"

// A probe lives for one frame, so its rays and blend are those of the pixel's history.
void record_lookup(ivec2 pixel, PixelSurface surface) {
    lookup.probe_count = lookup.clipmap = lookup.sqrt_blending = 0u;
    lookup.sample_position = surface.position;
    lookup.total_weight = sample_probes(pixel, surface).light.w;
    float frames = unpack_history(texelFetch(new_history, pixel, 0)).w;
    lookup.miss = uint(frames < 10.0 * LAST_RESORT);
    for (uint i = 0u; i < lookup.probe_count; ++i) {
        lookup.probes[i].weight /= lookup.total_weight;
        lookup.probes[i].rays = frames * float(TILE_RAYS);
        lookup.probes[i].blend = lookup.total_weight / max(frames, lookup.total_weight);
    }
}

#endif
