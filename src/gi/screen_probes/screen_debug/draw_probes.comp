#version 460
#include "gi/probe_debug/params.h"
#include "gi/screen_probes/probes.glsl"

bool probe_sphere(uint slot, out ProbeSphere sphere) {
    ProbeSite site = sites[slot];
    float frames = probe_samples[slot].stored.y;
    uint state = slot >= tile_count() ? PROBE_EXTRA : frames < 4.0 ? PROBE_YOUNG : PROBE_SETTLED;
    sphere = ProbeSphere(site.position, spacing_m(site.position), (1.0 + frames) * float(TILE_RAYS), state, NONE);
    return site.normal != 0u;
}

vec3 stored_radiance(uint slot, vec3 direction) {
    ProbeLight light = unpack_light(probe_lights[slot]);
    return light.irradiance / PI * rotation_factor(light.gradient, direction);
}

#include "gi/probe_debug/draw_probes.glsl"
