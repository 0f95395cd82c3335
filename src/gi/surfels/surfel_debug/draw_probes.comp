#version 460
#include "gi/probe_debug/params.h"
#include "gi/surfels/pool.glsl"

bool probe_sphere(uint slot, out ProbeSphere sphere) {
    vec3 position = discs[slot].position;
    uint rays = surfels[slot].light.traced;
    uint state = surfels[slot].need == 0u ? PROBE_IDLE : rays < YOUNG_RAYS ? PROBE_YOUNG : PROBE_SETTLED;
    sphere = ProbeSphere(position, radius_m(position), float(rays), state, NONE);
    return discs[slot].normal != 0u;
}

vec3 stored_radiance(uint slot, vec3 direction) {
    SurfelLight light = unpack_light(surfel_lights[slot]);
    return light.irradiance / PI * rotation_factor(light.gradient, direction);
}

#include "gi/probe_debug/draw_probes.glsl"
