#version 460
// A probe's rays into the surface cache, each with a sample of the area lights.
#define CACHE_WRITABLE
#define LMB_VOLUME_LAYOUT readonly
#include "gi/light_volume/turn.glsl"
#include "gi/surface_cache/cache.glsl"
#include "render/host/area_light.glsl"

layout(local_size_x = VOLUME_RAYS) in;

// clang-format off
writeonly buffer VolumeRays { VolumeRay volume_rays[]; };
// clang-format on

void main() {
    VolumeProbe probe = probe_of_turn(gl_WorkGroupID.x);
    uint texel = gl_LocalInvocationID.x, seed = hash(probe.index, texel, frame.index);
    Sampler numbers = Sampler(frame.index / turn.period, hash(probe.index, texel));
    vec3 point = octahedron_at(texel, next_2d(numbers));
    float inverse_length = inversesqrt(dot(point, point));
    Ray ray = Ray(probe.position, point * inverse_length, 0.0, FAR);
    // The map's Jacobian is 1 / |point|^3.
    VolumeRay result = VolumeRay(ray.direction, inverse_length * inverse_length * inverse_length, vec3(0.0), NONE,
                                 area_irradiance(ray.origin, ray.direction, turn.indirect != 0u, numbers));
    if (turn.indirect != 0u) {
        Hit hit = trace(ray, TRACE_CLOSEST, seed);
        count_rays(1u);
        if (missed(hit)) {
            result.sky = capped_sky_radiance(ray.direction);
        } else {
            result.cell = visit_cache(ray, hit, seed, 1u, vec3(0.0));
        }
    }
    volume_rays[gl_GlobalInvocationID.x] = result;
}
