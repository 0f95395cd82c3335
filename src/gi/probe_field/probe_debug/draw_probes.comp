#version 460
// Draws every probe as a sphere. One group does one slot of the table.
#include "gi/probe_field/probe_debug/params.h"
#include "gi/probe_field/sample.glsl"
#include "gi/surface_cache/cache.glsl"
#include "render/display.glsl"
#include "render/overlay/canvas.glsl"
#include "scene/sky.glsl"

layout(local_size_x = LIST_GROUP) in;
layout(constant_id = 8) const uint PROBES = PROBES_IRRADIANCE;

// clang-format off
uniform DebugBlock { ProbeDebugParams debug; };
// clang-format on

// Green: in use. Blue: a second probe at its vertex. Yellow: young. Grey: out of use, and waiting to be freed.
vec3 state_color(uint slot, Probe probe) {
    if (!in_use(probe)) return vec3(0.5);
    if (probe.traced < YOUNG_RAYS) return vec3(1.0, 0.9, 0.1);
    return find_probe(probe_key(probe.vertex, probe.level, 0u)) == slot ? vec3(0.1, 0.95, 0.2) : vec3(0.2, 0.45, 1.0);
}

// In sRGB. Probes store no radiance, so that view and the sky's trace a ray.
vec3 probe_color(uint slot, Probe probe, vec3 direction, float shading) {
    if (PROBES == PROBES_STATE) return state_color(slot, probe) * shading;
    // From red at no rays to white at 16,384.
    if (PROBES == PROBES_AGE)
        return mix(vec3(1.0, 0.0, 0.0), vec3(1.0), saturate(log2(1.0 + float(probe.traced) / 16.0) / 10.0)) * shading;
    if (PROBES == PROBES_IRRADIANCE) {
        vec3 normal = direction * frame_around(unpack_direction(poses[slot].normal));
        return srgb_from_radiance(mean_radiance(slot, normal, irradiance_sums(slot, normal)));
    }
    Ray ray = Ray(poses[slot].position, direction, 0.0, FAR);
    Hit hit = trace(ray, TRACE_CLOSEST, slot);
    if (PROBES == PROBES_SKY_VISIBILITY) return vec3(missed(hit) ? 1.0 : 0.2 * shading);
    return srgb_from_radiance(missed(hit) ? capped_sky_radiance(direction)
                                          : read_cache(contact_of(ray, hit), hit.t, 5).rgb);
}

void main() {
    uint slot = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    Probe probe = probes[slot];
    if (probe.used == 0u || (debug.clipmap != NONE && probe.level != debug.clipmap)) return;
    float radius_m = 0.15 * debug.probe_scale * cell_size_m(probe.level);
    Disc disc = disc_of(poses[slot].position, radius_m);
    for (uint i = gl_LocalInvocationID.x; i < disc.side * disc.side; i += LIST_GROUP) {
        ivec2 pixel;
        vec3 facing;
        if (!disc_pixel(disc, i, pixel, facing)) continue;
        float depth_m = max(disc.center.z - radius_m * facing.z, 1e-6);
        if (hidden_by_scene(pixel, depth_m)) continue;
        plot(pixel, layer_at(depth_m),
             probe_color(slot, probe, frame.view.world_from_camera * facing, mix(0.45, 1.0, facing.z)));
    }
}
