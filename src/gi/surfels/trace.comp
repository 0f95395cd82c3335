#version 460
// Traces the scheduled rays into the surface cache, guided by each surfel's history.
#include "gi/gather/packets.glsl"
#include "gi/gather/trace.glsl"
#include "gi/surfels/pool.glsl"

layout(local_size_x = LIST_GROUP) in;

void main() {
    Packet packet;
    if (!this_ray(params.budget, packet)) return;
    SurfelDisc disc = discs[packet.slot];
    HemisphereSums sums = surfels[packet.slot].sums;
    uint seed = surfels[packet.slot].seed;
    // A guide from a few rays would chase their noise.
    bool guided = params.guiding != 0u && sums.light.w >= 48.0;
    Guide guide = guide_from(guided ? sums.guide / max(luminance(sums.light.rgb), 1e-30) : vec4(0.0));
    vec4 aim = guided_direction(guide, unpack_direction(disc.normal), sobol(packet.first_ray, seed));
    gather_rays[gl_GlobalInvocationID.x] =
        trace_into_cache(disc.position, aim, hash(seed, packet.first_ray), mean_radiance(sums), true);
}
