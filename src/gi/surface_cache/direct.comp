#version 460
// The material and the direct light at each requested point.
#include "gi/surface_cache/cache.glsl"
#include "render/direct_light.glsl"
#include "render/radiance.glsl"

layout(local_size_x = LIST_GROUP) in;

const uint CANDIDATES = 2u;

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= served_count()) return;
    CacheRequest request = served_requests[index];
    Contact contact = Contact(request.position, unpack_direction(request.normal), 0.0);

    // The cache holds one radiance for all directions, so a glossy surface is stored as a matte one as bright.
    Surface surface = surface_of(request.hit, contact, 0.125 * exp2(float(request.level)), scene.lambert != 0u);
    vec3 albedo = reflectance(surface, surface.normal);
    surface = Surface(surface.normal, albedo, vec3(0.0), 0.0, 1.0, 0.0, NONE);

    uint rays = 0u;
    Sampler numbers = Sampler(0u, request.seed);
    vec3 reflected =
        direct_light(surface, contact, surface.normal, LightChoice(true, true, CANDIDATES, 0.0), numbers, rays) *
        vec2(1.0);
    cache_directs[index] = CacheDirect(albedo, sanitize(reflected), rays);
}
