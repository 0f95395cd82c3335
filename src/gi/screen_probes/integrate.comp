#version 460
// Sums each probe's rays.
#define SCREEN_WRITABLE
#include "gi/gather/estimate.glsl"
#include "gi/gather/rays.glsl"
#include "gi/screen_probes/contact.glsl"

layout(local_size_x = GROUP_PROBES) in;

const uint CONTACT_SAMPLES = 4u;

void main() {
    if (gl_GlobalInvocationID.x >= placed.count) return;
    uint slot = placed_slots[gl_GlobalInvocationID.x];
    ProbeSite site = sites[slot];
    ivec2 pixel = pixel_of(site);
    PixelSurface surface = surface_at(pixel);
    Motion motion = motion_at(pixel);
    vec4 stored = reproject_history(last_history, motion.picture, surface, motion.depth_m, 2.0);
    ProbeSamples result = ProbeSamples(NO_RAYS, vec4(0.0), vec4(0.0), vec2(luminance(stored.rgb) / PI, stored.w), 0.0);

    float unit_m = spacing_m(site.position);
    Deal deal = deal_of(tile_of(slot));
    for (uint lane = slot / tile_count() - deal.first; lane < TILE_RAYS; lane += deal.probes) {
        GatherRay ray = gather_rays[slot % tile_count() * TILE_RAYS + lane];
        vec3 direction = unpack_direction(ray.direction);
        vec4 light = light_of(ray, direction);
        float tiles = min(ray.distance_m / unit_m, CONTACT_TILES);
        add_ray(result.sums, surface.normal, direction, light, result.stored.x);
        result.near += vec4(light.rgb, 1.0) * (light.w * nearness(tiles * tiles));
        result.moments += moments_of(light.w, light.rgb);
    }
    for (uint i = 0u; screen.contact != 0u && i < CONTACT_SAMPLES; ++i) {
        vec2 u = sobol(frame.index * CONTACT_SAMPLES + i, slot);
        result.occlusion += near_occlusion(pixel, surface, unit_m, u) / float(CONTACT_SAMPLES);
    }
    probe_samples[slot] = result;
    if (frame.watchful != 0u && stored.w > 1.0) {
        report_evidence(EVIDENCE_GATHER, gl_WorkGroupID.x, result.moments.y, result.moments.x * result.stored.x);
    }
}
