// A path tracer with next-event estimation and multiple importance sampling (Veach 1997, chapter 9).
#ifndef LAMBENT_GI_REFERENCE_PATH_GLSL
#define LAMBENT_GI_REFERENCE_PATH_GLSL

#include "render/toon/sight.glsl"  // so that camera rays leave toon layers to their own pass

#include "gi/reference/params.h"
#include "gpu/containers.glsl"
#include "render/gbuffer.glsl"
#include "render/params.h"
#include "scene/lights.glsl"
#include "scene/panes.glsl"
#include "scene/unlit.glsl"

// Whether other passes draw over the picture, and so need its camera rays to be the G-buffer's.
layout(constant_id = 64) const bool SHARES_JITTER = false;

// clang-format off
layout(push_constant, scalar) uniform Push { PathParams params; };
readonly buffer Waiting { WorkList waiting; Path waiting_paths[]; };
buffer Survivors { WorkList survivors; Path surviving_paths[]; };
// clang-format on

// Direct light is what `--method none` has.
void add(inout Path path, vec3 radiance, bool direct) {
    if (params.aov == AOV_COLOR || direct == (params.aov == AOV_DIRECT)) path.radiance += path.throughput * radiance;
}

// One shadow ray each for the suns, the sky and the light tree.
void sample_lights(inout Path path, Surface surface, Contact contact, bool first, inout Sampler numbers,
                   inout uint rays) {
    const uint sun = 0u, sky = 1u, tree = 2u;
    for (uint kind = sun; kind <= (HAS_LAMPS || HAS_EMITTERS ? tree : sky); ++kind) {
        vec2 u = next_2d(numbers);
        LightSample light = NO_LIGHT;
        if (kind == sun) light = sample_suns(u);
        if (kind == sky && scene.sky.excess > 0.0) {
            vec3 direction = sample_sky_excess(u);
            float density = sky_excess_density(direction);
            if (density > 0.0) light = LightSample(direction, FAR, sky_radiance(direction) / density, density);
        }
        if ((HAS_LAMPS || HAS_EMITTERS) && kind == tree) {
            light = sample_light_tree(contact.position, surface.normal, next_2d(numbers).x, u);
        }
        vec3 reflected = light.value * reflect_light(surface, -path.direction, light.direction);
        if (!(luminance(reflected) > 0.0) || dot(light.direction, contact.normal) <= 0.0) continue;
        ++rays;
        if (!visible(contact.position, light.direction, light.distance_m, hash(numbers.seed, numbers.index))) continue;
        reflected *= pane_transmittance(Ray(contact.position, light.direction, 0.0, light.distance_m), TRACE_SHADOW);
        float weight = power_heuristic(light.density, brdf_density(surface, -path.direction, light.direction));
        add(path, reflected * weight, first && kind != sky);
    }
}

// In round 0, a group is an 8x8 tile.
uvec2 pixel_of_band() {
    uint tiles_across = (frame.size.x + 7u) / 8u;
    return 8u * uvec2(gl_WorkGroupID.x % tiles_across, gl_WorkGroupID.x / tiles_across) +
           uvec2(gl_LocalInvocationIndex % 8u, gl_LocalInvocationIndex / 8u + params.first_row);
}

// A path that leaves a pixel of the G-buffer, and brings back its irradiance. Follow it from bounce 1.
Path gathering_path(ivec2 pixel, vec2 u, uvec2 name) {
    PixelSurface surface = surface_at(pixel);
    return Path(ray_origin_at(pixel), frame_around(surface.normal) * sample_cosine(u),
                vec3(surface.depth_m > 0.0 ? PI : 0.0), vec3(0.0), surface.normal, 0.0, name);
}

// Each pane along the ray tints the path, or by chance reflects it. Then that is the hit, and the result is true.
bool meet_panes(inout Path path, Ray ray, uint flags, uint seed, inout Hit hit) {
    Pane pane;
    for (uint i = 0u; i < MAX_PANES && next_pane(ray, flags, pane); ++i) {
        if (random(seed) < pane.reflected) {
            hit = pane.hit;
            return true;
        }
        path.throughput *= pane.passed / (1.0 - pane.reflected);
    }
    return false;
}

// Adds one vertex. False if the path ends there.
bool extend(inout Path path, uint bounce, inout uint rays) {
    Sampler numbers = Sampler(params.sample_index, hash(path.pixel.x, path.pixel.y, bounce));
    Ray ray = Ray(path.origin, path.direction, 0.0, FAR);
    if (bounce == 0u) {
        vec2 jitter = next_2d(numbers);
        ray = camera_ray(SHARES_JITTER ? ray_position(ivec2(path.pixel)) : vec2(path.pixel) + jitter);
        path.direction = ray.direction;
    }
    ++rays;
    uint flags = bounce == 0u ? camera_flags() : TRACE_PAST_PANES, seed = hash(numbers.index, numbers.seed);
    Hit hit = trace(ray, flags, seed);
    bool on_pane = HAS_PANES && meet_panes(path, Ray(ray.origin, ray.direction, ray.t_min, hit.t), flags, seed, hit);
    if (missed(hit)) {
        vec3 sky = bounce == 0u ? sky_background(ray.direction) : sky_radiance(ray.direction);
        // A path from a gather's pixel leaves out the sky's excess, which that pixel has as direct light.
        if (bounce == 1u && path.density == 0.0) sky = capped_sky_radiance(ray.direction);
        add(path, sky * power_heuristic(path.density, sky_excess_density(ray.direction)), bounce == 0u);
        return false;
    }
    Contact contact = contact_of(ray, hit);
    Surface surface = surface_of(hit, contact, 0.0, scene.lambert != 0u);
    if (on_pane) surface = as_mirror(surface);
    if (bounce == 0u && is_unlit(hit)) {
        add(path, surface.base_color, true);
        return false;
    }
    if (HAS_EMITTERS && surface.emission != vec3(0.0)) {
        float density = light_tree_density(emitters[surface.emitter], ray.origin, path.normal, ray.direction * hit.t);
        add(path, surface.emission * power_heuristic(path.density, density), bounce <= 1u);
    }
    if (params.aov == AOV_DIRECT && bounce > 0u) return false;
    sample_lights(path, surface, contact, bounce == 0u, numbers, rays);

    vec2 choices = next_2d(numbers);
    vec3 direction = sample_brdf(surface, -ray.direction, next_2d(numbers), choices.x);
    path.density = brdf_density(surface, -ray.direction, direction);
    bool inwards = dot(direction, contact.normal) <= 0.0;
    if (!(path.density > 0.0) || (inwards && is_lambertian(surface))) return false;
    path.throughput *= reflect_light(surface, -ray.direction, direction) / path.density;
    // A tilted normal can send a lobe into its own triangle, where a mirror would go black. That part is folded back
    // out. No shadow ray stands for it, so it takes the whole weight.
    if (inwards) {
        direction = reflect(direction, contact.normal);
        path.density = FAR;
    }
    path.origin = contact.position;
    path.direction = direction;
    path.normal = surface.normal;

    // Russian roulette, which spares the first bounces: in a dim room they lead to all the light there is.
    float survival = min(max_component(path.throughput) * (bounce < 4u ? 16.0 : 2.0), 1.0);
    if (choices.y >= survival) return false;
    path.throughput /= survival;
    return true;
}

// Takes a path through this round's bounces, and hands it on if it survives.
void follow(inout Path path, uint first_bounce) {
    bool alive = true;
    uint rays = 0u;
    for (uint i = 0u; alive && i < BOUNCES_PER_ROUND; ++i) {
        alive = extend(path, first_bounce + params.round * BOUNCES_PER_ROUND + i, rays);
    }
    count_rays(rays);
    if (!alive) return;
    uint index;
    LIST_APPEND(survivors, index, LIST_GROUP);
    surviving_paths[index] = path;
}

#endif
