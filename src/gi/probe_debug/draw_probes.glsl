// main() of a kernel that draws every probe as a sphere. One group does one slot. The includer defines
//     bool probe_sphere(uint slot, out ProbeSphere sphere)      false if there is none to draw
//     vec3 stored_radiance(uint slot, vec3 normal)              irradiance over pi
#ifndef LAMBENT_GI_PROBE_DEBUG_DRAW_PROBES_GLSL
#define LAMBENT_GI_PROBE_DEBUG_DRAW_PROBES_GLSL

#include "gi/surface_cache/cache.glsl"
#include "render/display.glsl"
#include "render/overlay/canvas.glsl"
#include "scene/sky.glsl"

layout(local_size_x = LIST_GROUP) in;
layout(constant_id = 8) const uint PROBES = PROBES_IRRADIANCE;

// clang-format off
uniform DebugBlock { ProbeDebugParams debug; };
// clang-format on

vec3 state_color(uint state) {
    if (state == PROBE_IDLE) return vec3(0.5);
    if (state == PROBE_YOUNG) return vec3(1.0, 0.9, 0.1);
    return state == PROBE_EXTRA ? vec3(0.2, 0.45, 1.0) : vec3(0.1, 0.95, 0.2);
}

// In sRGB. Probes store no radiance, so that view and the sky's trace a ray.
vec3 probe_color(uint slot, ProbeSphere sphere, vec3 direction, float shading) {
    if (PROBES == PROBES_STATE) return state_color(sphere.state) * shading;
    // From red at no rays to white at 16,384.
    if (PROBES == PROBES_AGE)
        return mix(vec3(1.0, 0.0, 0.0), vec3(1.0), saturate(log2(1.0 + sphere.rays / 16.0) / 10.0)) * shading;
    if (PROBES == PROBES_IRRADIANCE) return srgb_from_radiance(stored_radiance(slot, direction));
    Ray ray = Ray(sphere.position, direction, 0.0, FAR);
    Hit hit = trace(ray, TRACE_CLOSEST, slot);
    if (PROBES == PROBES_SKY_VISIBILITY) return vec3(missed(hit) ? 1.0 : 0.2 * shading);
    return srgb_from_radiance(missed(hit) ? capped_sky_radiance(direction)
                                          : read_cache(contact_of(ray, hit), hit.t, 5).rgb);
}

void main() {
    uint slot = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    ProbeSphere sphere;
    if (slot >= debug.slots || !probe_sphere(slot, sphere)) return;
    if (max(sphere.clipmap, debug.clipmap) != NONE && sphere.clipmap != debug.clipmap) return;
    float radius_m = 0.15 * debug.probe_scale * sphere.spacing_m;
    Disc disc = disc_of(sphere.position, radius_m);
    for (uint i = gl_LocalInvocationID.x; i < disc.side * disc.side; i += LIST_GROUP) {
        ivec2 pixel;
        vec3 facing;
        if (!disc_pixel(disc, i, pixel, facing)) continue;
        float depth_m = max(disc.center.z - radius_m * facing.z, 1e-6);
        if (hidden_by_scene(pixel, depth_m)) continue;
        plot(pixel, layer_at(depth_m),
             probe_color(slot, sphere, frame.view.world_from_camera * facing, mix(0.45, 1.0, facing.z)));
    }
}

#endif
