#version 460
// Moves each surfel with its triangle, recycles those that are no longer wanted, and lists the rest in the grid.
#include "gi/surfels/anchor.glsl"

layout(local_size_x = LIST_GROUP) in;

const uint USE_FRAMES = 8u;  // for which a surfel gets rays after it was last seen

bool is_unwanted(uint slot, vec3 position) {
    // Surfels that were born together should not all go at once.
    float range = RADIUS_RANGE * mix(0.7, 0.95, unit_float(surfels[slot].seed));
    float growth = radius_m(position) / surfels[slot].born_radius_m;
    return surfels[slot].redundant != 0u || !(growth < range && growth * range > 1.0);
}

void main() {
    uint slot = gl_GlobalInvocationID.x;
    if (slot >= params.pool || discs[slot].normal == 0u) return;
    SurfelDisc disc = discs[slot];
    SurfelAnchor anchor = surfels[slot].anchor;
    if (params.changed != 0u && anchor.instance != NONE && instances[anchor.instance].merged == 0u)
        disc = disc_of(anchor);
    CellRange cells = cells_of(disc);
    bool shown = cells.count.x > 0;
    if (shown && is_unwanted(slot, disc.position)) disc.normal = 0u;
    discs[slot] = disc;

    uint need = 0u;
    if (shown && disc.normal != 0u) {
        list_surfel(slot, cells);
        if (frame.index - sightings[slot] <= USE_FRAMES) need = need_of(surfels[slot].light);
    }
    surfels[slot].need = need;
    uvec2 counts = subgroupAdd(uvec2(need > 0u, need));
    if (!subgroupElect() || counts.x == 0u) return;
    atomicAdd(census.in_use, counts.x);
    atomicAdd(census.need, counts.y);
}
