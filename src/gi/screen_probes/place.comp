#version 460
// Puts a probe on each tile's corner, and extra ones on the pixels that the corners around them do not serve.
// Each thread tries one pixel.
#define SCREEN_WRITABLE
#include "gi/screen_probes/probes.glsl"
#include "gpu/containers.glsl"

const uint GROUP_TILES = LIST_GROUP / TILE_CANDIDATES;
layout(local_size_x = LIST_GROUP) in;

const float MIN_COVERAGE = 0.05;

shared uint tickets[GROUP_TILES][TILE_PROBES];
shared ProbeSite corners[GROUP_TILES][4], extras[GROUP_TILES][TILE_PROBES];

ProbeSite site_at(ivec2 pixel) {
    PixelSurface surface = surface_at(pixel);
    return ProbeSite(ray_origin_at(pixel), surface.depth_m > 0.0 ? pack_direction(surface.normal) | 1u : 0u);
}

void main() {
    uint index = gl_GlobalInvocationID.x / TILE_CANDIDATES, lane = gl_LocalInvocationID.x % TILE_CANDIDATES;
    uint own = gl_LocalInvocationID.x / TILE_CANDIDATES, seed = hash(index, lane, frame.index);
    ivec2 tile = tile_of(index);
    if (lane < TILE_PROBES) {
        corners[own][lane] = site_at(pixel_at(vec2(tile + ivec2(lane & 1u, lane >> 1u))));
        extras[own][lane] = ProbeSite(vec3(0.0), 0u);
        tickets[own][lane] = 0u;
    }
    vec2 within = (vec2(lane % 4u, lane / 4u) + vec2(random(seed), random(seed))) / 4.0;
    ProbeSite candidate = site_at(pixel_at(vec2(tile) + within));
    vec3 normal = unpack_direction(candidate.normal);
    float unit_m = spacing_m(candidate.position);
    barrier();

    float coverage = candidate.normal == 0u || screen.adaptive_placement == 0u ? 1.0 : 0.0;
    [[unroll]] for (uint i = 0u; i < 4u; ++i) {
        vec2 bilinear = mix(1.0 - within, within, bvec2(i & 1u, i >> 1u));
        coverage += bilinear.x * bilinear.y * affinity(corners[own][i], candidate.position, normal, unit_m);
    }
    // A lottery gives each surface that lacks a probe a chance in proportion to its area.
    uint ticket = (seed | TILE_CANDIDATES) & ~(TILE_CANDIDATES - 1u) | lane;
    [[unroll]] for (uint which = 1u; which < TILE_PROBES; ++which) {
        if (coverage < MIN_COVERAGE) atomicMax(tickets[own][which], ticket);
        barrier();
        if (tickets[own][which] == ticket) extras[own][which] = candidate;
        barrier();
        coverage += affinity(extras[own][which], candidate.position, normal, unit_m);
    }
    if (lane >= TILE_PROBES || index >= tile_count()) return;
    ProbeSite site = lane == 0u ? corners[own][0] : extras[own][lane];
    sites[slot_of(tile, lane)] = site;
    probe_lights[slot_of(tile, lane)] = uvec4(0u);
    if (site.normal == 0u) return;
    uint place;
    LIST_APPEND(placed, place, GROUP_PROBES);
    placed_slots[place] = slot_of(tile, lane);
}
