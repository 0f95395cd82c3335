// sample.glsl with recording on. The includer declares `LookupRecord lookup`.
#ifndef LAMBENT_GI_PROBE_FIELD_FIELD_DEBUG_RECORD_GLSL
#define LAMBENT_GI_PROBE_FIELD_FIELD_DEBUG_RECORD_GLSL

#include "gi/probe_field/field.glsl"
#include "render/gbuffer.glsl"

uint recorded_clipmap, recorded_corner, clipmap_first_record;
vec3 recorded_sample_position;
float recorded_shares;

void begin_clipmap(uint level, vec3 sample_position) {
    recorded_clipmap = level;
    recorded_sample_position = sample_position;
    clipmap_first_record = lookup.probe_count;
}

void record_probe(uint slot, vec3 position, float validity, float trilinear, float wrap, float chebyshev,
                  float confidence, float weight, vec3 irradiance, float rays) {
    Probe probe = probes[slot != NONE ? slot : 0u];
    vec3 state =
        slot != NONE ? vec3(probe.light.blend, PI * standard_error(probe.light.moments), probe.light.lag) : vec3(0.0);
    lookup.probes[lookup.probe_count++] =
        ProbeRecord(slot, recorded_clipmap, recorded_corner, position, cell_size_m(recorded_clipmap), validity,
                    trilinear, wrap, chebyshev, confidence, weight, irradiance, rays,
                    slot != NONE ? frame.index - probe.placed : 0u, state.x, state.y, state.z, NONE, 0u);
}

void begin_corner(uint corner, vec3 vertex, float trilinear, uvec2 pair) {
    recorded_corner = corner;
    if (pair == uvec2(0u)) record_probe(NONE, vertex, 0.0, trilinear, 0.0, 0.0, 0.0, 0.0, vec3(0.0), 0.0);
}

// The clipmap that is reported is the first, unless that one missed and the next did not.
void end_clipmap(float total_weight, float share) {
    for (uint i = clipmap_first_record; i < lookup.probe_count; ++i) {
        lookup.probes[i].weight *= share > 0.0 ? share / total_weight : 0.0;
    }
    if (clipmap_first_record == 0u || (recorded_shares == 0.0 && share > 0.0)) {
        lookup.clipmap = recorded_clipmap;
        lookup.sample_position = recorded_sample_position;
        lookup.total_weight = total_weight;
    }
    recorded_shares += share;
}

#define INSPECT(call) call
#include "gi/probe_field/sample.glsl"

void record_lookup(ivec2 pixel, PixelSurface surface) {
    lookup.probe_count = 0u;
    lookup.sqrt_blending = uint(SQRT_BLENDING);
    recorded_shares = 0.0;
    lookup.miss = uint(sample_field(surface.position, surface.normal, towards_camera(surface.position)).w == 0.0);
    for (uint i = 0u; lookup.miss == 0u && i < lookup.probe_count; ++i) lookup.probes[i].weight /= recorded_shares;
}

#endif
