#version 460
// Puts a surfel in each tile's gap.
#include "gi/surfels/anchor.glsl"
#include "render/inspect/pick.glsl"

layout(local_size_x = LIST_GROUP) in;

// clang-format off
buffer Gaps { uint gaps[]; };  // each pixel is replaced by its surfel's slot
// clang-format on

const uint MAX_CHOICES = 32u;

// In each frame the slots are dealt out among the tiles, so that none has to be fought for. A tile takes a free one, or
// else the one that has been out of sight longest.
uint choose_slot(uint tile, uint tiles) {
    uint best = NONE, oldest = 0u, slot = (tile + hash(frame.index) % tiles) % tiles;
    for (uint i = 0u; i < MAX_CHOICES && slot < params.pool; ++i, slot += tiles) {
        if (discs[slot].normal == 0u) return slot;
        uint unseen = surfels[slot].need == 0u ? frame.index - sightings[slot] : 0u;
        if (unseen > oldest) best = slot;
        oldest = max(oldest, unseen);
    }
    return best;
}

void main() {
    uint tile = gl_GlobalInvocationID.x, tiles = params.tiles.x * params.tiles.y;
    if (tile >= tiles || gaps[tile] == NONE) return;
    uint gap = gaps[tile], slot = gaps[tile] = choose_slot(tile, tiles);
    if (slot == NONE) return;

    ivec2 pixel = unpack_pixel(gap);
    vec3 position = ray_origin_at(pixel), normal = surface_at(pixel).normal;
    SurfelAnchor anchor = SurfelAnchor(NONE, NONE, vec3(0.0), vec3(0.0));
    Ray ray = ray_through(pixel);
    Hit hit = trace(ray, camera_flags() | TRACE_OPAQUE, 0u);
    count_rays(1u);
    if (!missed(hit)) {
        // The triangle's normal, unless that would not serve the pixel.
        vec3 flat_normal = contact_of(ray, hit).normal;
        if (dot(flat_normal, normal) > 0.7) normal = flat_normal;
        anchor = anchor_at(hit, position, normal);
    }
    discs[slot] = SurfelDisc(position, pack_direction(normal) | 1u);
    surfel_lights[slot] = uvec4(0u);
    sightings[slot] = frame.index;
    uint need = need_of(new_estimate());
    surfels[slot] =
        Surfel(anchor, radius_m(position), frame.index, hash(gap, frame.index), need, 0u, new_estimate(), NO_RAYS);
    atomicAdd(census.in_use, 1u);
    atomicAdd(census.need, need);
    atomicAdd(census.unlit, 1u);
    list_surfel(slot, cells_of(discs[slot]));
}
