#version 460
#include "gi/probe_debug/params.h"
#include "gi/probe_field/sample.glsl"

bool probe_sphere(uint slot, out ProbeSphere sphere) {
    Probe probe = probes[slot];
    uint state = find_probe(probe_key(probe.vertex, probe.level, 0u)) == slot ? PROBE_SETTLED : PROBE_EXTRA;
    if (probe.light.traced < YOUNG_RAYS) state = PROBE_YOUNG;
    sphere = ProbeSphere(poses[slot].position, cell_size_m(probe.level), float(probe.light.traced),
                         in_use(probe) ? state : PROBE_IDLE, probe.level);
    return probe.used != 0u;
}

vec3 stored_radiance(uint slot, vec3 direction) {
    vec3 local = direction * frame_around(unpack_direction(poses[slot].normal));
    return mean_radiance(slot, local, irradiance_sums(slot, local));
}

#include "gi/probe_debug/draw_probes.glsl"
