// The tiles and their probes. Define SCREEN_WRITABLE before including this to change them.
#ifndef LAMBENT_GI_SCREEN_PROBES_PROBES_GLSL
#define LAMBENT_GI_SCREEN_PROBES_PROBES_GLSL

#include "gi/gather/hemisphere.glsl"
#include "gi/screen_probes/params.h"
#include "render/history/pixel_history.glsl"

#ifdef SCREEN_WRITABLE
#define SCREEN_ACCESS
#else
#define SCREEN_ACCESS readonly
#endif

// clang-format off
layout(push_constant, scalar) uniform Push { ScreenParams screen; };
layout(std430) SCREEN_ACCESS buffer Sites { ProbeSite sites[]; };
SCREEN_ACCESS buffer Samples { ProbeSamples probe_samples[]; };
layout(std430) SCREEN_ACCESS buffer Lights { uvec4 probe_lights[]; };
layout(std430) readonly buffer LastGuides { vec4 last_guides[]; };  // for each tile, as guide_from takes it
SCREEN_ACCESS buffer Placed { WorkList placed; uint placed_slots[]; };
// clang-format on
uniform usampler2D last_history;

uint tile_count() {
    return screen.tiles.x * screen.tiles.y;
}

// All the corner probes come first, so that neighbouring threads have the same amount of work.
uint slot_of(ivec2 tile, uint which) {
    return which * tile_count() + uint(tile.y) * screen.tiles.x + uint(tile.x);
}

ivec2 tile_of(uint slot) {
    return ivec2(slot % screen.tiles.x, slot / screen.tiles.x % screen.tiles.y);
}

// From a position in tiles.
ivec2 pixel_at(vec2 among_tiles) {
    return clamp(ivec2(floor(among_tiles * screen.spacing - screen.offset)), ivec2(0), ivec2(frame.size) - 1);
}

ivec2 pixel_of(ProbeSite site) {
    return clamp(ivec2(round(project(frame.view, site.position).xy - frame.jitter)), ivec2(0), ivec2(frame.size) - 1);
}

float spacing_m(vec3 position) {
    return screen.spacing * view_height_m(position) / float(frame.size.y);
}

// How well a probe stands for a point: it must face the same way, from about the same plane, and not far along it.
// `unit_m` is the spacing there.
float affinity(ProbeSite site, vec3 position, vec3 normal, float unit_m) {
    if (site.normal == 0u) return 0.0;
    vec3 site_normal = unpack_direction(site.normal), apart = (site.position - position) / unit_m;
    float facing = max(dot(site_normal, normal), 0.0), distance_squared = dot(apart, apart);
    float slope = (abs(dot(apart, normal)) + abs(dot(apart, site_normal))) * inversesqrt(distance_squared + 0.25);
    facing *= facing;
    return facing * facing * saturate(1.2 - 1.2 * slope) / (1.0 + distance_squared / 64.0);
}

// A tile's rays are dealt to its probes in turn.
struct Deal {
    uint first;  // 1 if its corner is on the sky
    uint probes;
};

Deal deal_of(ivec2 tile) {
    Deal deal = Deal(uint(sites[slot_of(tile, 0u)].normal == 0u), 0u);
    [[unroll]] for (uint which = 0u; which < TILE_PROBES; ++which) deal.probes +=
        uint(sites[slot_of(tile, which)].normal != 0u);
    return deal;
}

// The nearest pixel's, unchecked: good enough for a guess.
vec3 last_irradiance(Motion motion) {
    return unpack_radiance(texelFetch(last_history, clamp(ivec2(motion.picture), ivec2(0), ivec2(frame.size) - 1), 0));
}

vec4 last_guide(Motion motion) {
    ivec2 tile = clamp(ivec2(motion.picture / screen.spacing + 1.0), ivec2(0), ivec2(screen.tiles) - 1);
    return last_guides[slot_of(tile, 0u)];
}

// A probe after filtering.
struct ProbeLight {
    vec3 irradiance;
    vec3 gradient;
    float lag;
    vec3 contrast;  // what the irradiance gains, as a fraction of it, for each unit of occlusion
    float occlusion;
};

// All zeros is a probe with no light.
uvec4 pack_light(ProbeLight light) {
    return uvec4(pack_radiance(light.irradiance).xy, packSnorm4x8(vec4(light.gradient / 2.0, light.lag)),
                 packSnorm4x8(vec4(light.contrast / 2.0, light.occlusion)));
}

ProbeLight unpack_light(uvec4 bits) {
    vec4 turn = unpackSnorm4x8(bits.z), contact = unpackSnorm4x8(bits.w);
    return ProbeLight(unpack_radiance(bits), 2.0 * turn.xyz, turn.w, 2.0 * contact.xyz, contact.w);
}

#endif
