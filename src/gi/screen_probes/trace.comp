#version 460
// Traces each tile's rays into the surface cache, guided by the light of earlier frames.
#include "gi/gather/trace.glsl"
#include "gi/screen_probes/probes.glsl"

layout(local_size_x = LIST_GROUP) in;

void main() {
    uint index = gl_GlobalInvocationID.x / TILE_RAYS, lane = gl_GlobalInvocationID.x % TILE_RAYS;
    if (index >= tile_count()) return;
    ivec2 tile = tile_of(index);
    Deal deal = deal_of(tile);
    if (deal.probes == 0u) return;
    uint which = deal.first + lane % deal.probes;
    ProbeSite site = sites[slot_of(tile, which)];
    Motion motion = motion_at(pixel_of(site));

    // Each square of four tiles works through one Sobol sequence, so that rays are stratified between neighbours and
    // over time too.
    uint sequence = hash(tile.x / 2, tile.y / 2, which);
    uint number = (frame.index * 4u + uint(tile.x % 2 + tile.y % 2 * 2)) * TILE_RAYS + lane / deal.probes;
    Guide guide = guide_from(screen.guiding != 0u ? last_guide(motion) : vec4(0.0));
    vec4 aim = guided_direction(guide, unpack_direction(site.normal), sobol(number, sequence));
    gather_rays[gl_GlobalInvocationID.x] =
        trace_into_cache(site.position, aim, hash(sequence, number), last_irradiance(motion) / PI, false);
}
