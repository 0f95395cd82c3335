#version 460
// Adds what the panes in front of each pixel reflect. The camera's rays have already been tinted by them.
#include "gi/reflections/follow.glsl"
#include "render/gbuffer.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

// clang-format off
layout(push_constant, scalar) uniform Push { ReflectionParams params; };
// clang-format on
uniform usampler2D irradiance;
layout(rg32ui) uniform uimage2D color;

const uint REFLECTING_PANES = 2u;  // both sides of a bottle

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, frame.size))) return;
    Ray ray = camera_ray(ray_position(pixel));
    PixelSurface behind = surface_at(pixel);
    if (behind.depth_m > 0.0) ray.t_max = (1.0 - 1e-4) * distance(ray.origin, behind.position);
    Sampler numbers = Sampler(frame.index, hash(pixel.y, pixel.x));
    vec3 guess = unpack_radiance(texelFetch(irradiance, pixel, 0)) / PI, passed = vec3(1.0), sum = vec3(0.0);
    Pane pane;
    for (uint i = 0u; i < REFLECTING_PANES && next_pane(ray, camera_flags(), pane); ++i) {
        Contact contact = contact_of(ray, pane.hit);
        Surface mirror = as_mirror(surface_of(pane.hit, contact, 0.0, false));
        LobeRay lobe = lobe_ray(contact.position, mirror.normal, mirror.roughness, -ray.direction, next_2d(numbers),
                                hash(numbers.index, numbers.seed), 0.0);
        vec3 light = follow(lobe, UNTRACED, mirror.roughness, guess, params.visit_chance, numbers).rgb;
        uint rays = 0u;
        if (AOV == AOV_COLOR)
            light += direct_light(mirror, contact, -ray.direction, LightChoice(true, true, 1u, 1.0), numbers, rays) *
                     vec2(1.0);
        sum += passed * pane.reflected * light;
        passed *= pane.passed;
    }
    if (sum != vec3(0.0)) imageStore(color, pixel, pack_radiance(unpack_radiance(imageLoad(color, pixel)) + sum));
}
