#version 460
// Path-traces the light that arrives at each character, as if the character were not there. A thread takes its path
// one bounce further in each frame and starts another when it ends, so a frame waits for few rays, and yet no bounce is
// left out. It reads no cache, and so serves every method.
#define TRACE_FILTER
#include "render/direct_light.glsl"
#include "render/frame.glsl"
#include "render/radiance.glsl"
#include "render/toon/bindings.glsl"
#include "render/toon/moments.glsl"

layout(local_size_x = PROBE_GROUP) in;

// clang-format off
layout(push_constant, scalar) uniform Push { ProbeParams params; };
readonly buffer Places { Place places[]; };
buffer Paths { ProbePath paths[]; };
writeonly buffer Partials { ProbeSums partials[]; };
// clang-format on

uint unseen = NONE;      // the character that rays pass through
float light_at_m = FAR;  // where a shadow ray's light is

bool trace_filter(Candidate met) {
    bool own = unseen != NONE && toon_instances[met.instance].character == unseen;
    // At the light itself only the character counts: what it emits must not come back to light it.
    return own == (met.t >= light_at_m);
}

// One sample each of the emitters, the lamps that the character does not have to itself, and the sky's excess.
void sample_pooled(inout Moments sum, uint character, vec3 origin, Sampler numbers, inout uint rays) {
    const uint emitter = 0u, lamp = 1u, sky = 2u;
    unseen = character;
    for (uint kind = emitter; kind <= sky; ++kind) {
        vec2 choices = next_2d(numbers), u = next_2d(numbers);
        LightSample light = NO_LIGHT;
        if (HAS_EMITTERS && kind == emitter) {
            // The tree serves a surface. Over all normals the mean cosine is a quarter.
            vec3 facing = sample_cone(next_2d(numbers), 2.0);
            light = sample_light_tree(origin, facing, choices.x, u);
            light.value *= light.density > 0.0 ? 4.0 * max(dot(facing, light.direction), 0.0) : 0.0;
        }
        uint chosen = uint(choices.x * float(params.lamp_count));
        if (HAS_LAMPS && kind == lamp && !any(equal(places[character].lamps, uvec4(chosen)))) {
            light = sample_lamp(lamps[chosen], origin, u);
            light.value *= float(params.lamp_count);
        }
        if (kind == sky && params.bounces != 0u) light = sample_sky_light(u);
        if (!(luminance(light.value) > 0.0)) continue;
        ++rays;
        light_at_m = light.distance_m;
        if (visible(origin, light.direction, 1.01 * light.distance_m, hash(numbers.seed, numbers.index)))
            add_light(sum, light.direction, sanitize(light.value));
    }
    light_at_m = FAR;
}

// Returns the light that the next vertex sends along the path. Emitters are found as lights, never by chance.
vec3 extend(inout ProbePath path, Sampler numbers, inout uint rays) {
    Ray ray = Ray(path.origin, path.direction, 0.0, FAR);
    vec3 throughput = path.throughput;
    path.throughput = vec3(0.0);
    ++rays;
    Hit hit = trace(ray, TRACE_CLOSEST, hash(numbers.seed, numbers.index));
    if (missed(hit)) return throughput * capped_sky_radiance(ray.direction);

    unseen = NONE;  // the character does shade the floor that lights it
    Contact contact = contact_of(ray, hit);
    Surface surface = surface_of(hit, contact, 0.0, true);
    surface.normal = contact.normal;
    vec3 light =
        direct_light(surface, contact, contact.normal, LightChoice(true, true, 1u, 0.0), numbers, rays) * vec2(1.0);
    vec3 onward = throughput * surface.base_color;
    float survival = min(max_component(onward) / (2.0 * PI), 0.95);
    if (next_2d(numbers).x < survival) {
        path = ProbePath(contact.position, frame_around(contact.normal) * sample_cosine(next_2d(numbers)),
                         onward / survival, path.first_direction);
    }
    return throughput * light;
}

void main() {
    uint character = gl_WorkGroupID.y, group = character * params.groups + gl_WorkGroupID.x;
    uint slot = group * PROBE_GROUP + gl_LocalInvocationID.x, rays = 0u;
    ProbePath path = paths[slot];
    if (params.afresh != 0u) path.throughput = vec3(0.0);
    ProbeSums sums = NO_SUMS;
    for (uint i = 0u; i < params.steps; ++i) {
        Sampler numbers = Sampler(gl_GlobalInvocationID.x, hash(frame.index, i));
        vec2 u = next_2d(numbers);
        unseen = NONE;
        if (path.throughput == vec3(0.0)) {
            vec3 origin = places[character].origins[hash(numbers.index, numbers.seed) % ANCHORS];
            vec3 direction = sample_cone(u, 2.0);
            sample_pooled(sums.pooled, character, origin, Sampler(numbers.index, ~numbers.seed), rays);
            sums.paths += 1.0;
            path = ProbePath(origin, direction, vec3(params.bounces != 0u ? 4.0 * PI : 0.0), direction);
        }
        if (params.bounces != 0u) add_light(sums.bounced, path.first_direction, sanitize(extend(path, numbers, rays)));
    }
    paths[slot] = path;
    count_rays(rays);
    sums = group_sum(sums);
    if (gl_LocalInvocationID.x == 0u) partials[group] = sums;
}
