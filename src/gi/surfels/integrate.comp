#version 460
// Adds this frame's rays to their surfels' histories.
#define SURFELS_WRITABLE
#include "gi/gather/packets.glsl"
#include "gi/gather/rays.glsl"
#include "gi/gather/team.glsl"
#include "gi/surfels/pool.glsl"

void main() {
    PacketRun run = team_run();
    Surfel surfel = surfels[run.slot];
    vec3 normal = unpack_direction(discs[run.slot].normal);
    uint rays = run.count * params.budget.packet_rays;
    HemisphereSums sums = NO_RAYS;
    vec4 moments = vec4(0.0);
    for (uint i = team_lane(); i < rays; i += TEAM_THREADS) {
        GatherRay ray = gather_rays[run.first * params.budget.packet_rays + i];
        vec3 direction = unpack_direction(ray.direction);
        vec4 light = light_of(ray, direction);
        add_ray(sums, normal, direction, light, luminance(mean_radiance(surfel.sums)));
        moments += moments_of(light.w, light.rgb);
    }
    sums = HemisphereSums(team_sum(sums.light), team_sum(sums.moment), team_sum(sums.spread), team_sum(sums.guide));
    moments = team_sum(moments);
    if (rays == 0u || team_lane() != 0u) return;
    add(sums, scaled(surfel.sums, kept_history(surfel.light)));
    surfels[run.slot].sums = sums;
    surfels[run.slot].light = with_rays(surfel.light, moments, rays, surfel.seed);
}
