#version 460
// Finds the pixel of each tile that most needs a surfel, and notes which surfels are in sight. Each thread tries one.
#define SURFELS_WRITABLE
#include "gi/surfels/sample.glsl"

const uint GROUP_TILES = LIST_GROUP / SEEK_CANDIDATES;
layout(local_size_x = LIST_GROUP) in;

// clang-format off
writeonly buffer Gaps { uint gaps[]; };  // for each tile: a packed pixel, or NONE
// clang-format on

const float MIN_COVERAGE = 0.45;
// Where this much is hidden only by walls, the gap is a sliver that another surfel would hardly fill.
const float MAX_CROWDING = 2.5;

shared uint tickets[GROUP_TILES];

void main() {
    uint tile = gl_GlobalInvocationID.x / SEEK_CANDIDATES, lane = gl_LocalInvocationID.x % SEEK_CANDIDATES;
    uint own = gl_LocalInvocationID.x / SEEK_CANDIDATES, seed = hash(tile, lane, frame.index);
    if (lane == 0u) tickets[own] = 0u;
    vec2 within = (vec2(lane % 4u, lane / 4u) + vec2(random(seed), random(seed))) / 4.0;
    vec2 picture = (vec2(tile % params.tiles.x, tile / params.tiles.x) + within) * params.radius * float(frame.size.y);
    ivec2 pixel = min(ivec2(picture), ivec2(frame.size) - 1);
    PixelSurface surface = surface_at(pixel);

    uint ticket = 0u;
    if (surface.depth_m > 0.0) {
        SurfelQuery query = query_at(surface.position, surface.normal);
        vec2 coverage = vec2(0.0);  // with and without the radial depth test
        uvec2 listed = listed_about(surface.position);
        bool room = listed.y - listed.x < CELL_SURFELS / 2u;  // the rest is for what other tiles spawn
        for (; listed.x < listed.y; ++listed.x) {
            uint slot = grid[listed.x];
            Cover cover = cover_of(slot, query);
            coverage += coverage_of(cover) * vec2(cover.sight, 1.0);
            if (cover.sight > 0.0) sightings[slot] = frame.index;
        }
        if (room && coverage.x < MIN_COVERAGE && coverage.y < MAX_CROWDING) {
            // Holes come first. Among the rest it is a lottery, since the very worst would always be in a crease.
            ticket =
                (coverage.x < 0.1 * MIN_COVERAGE ? 2u : 1u) << 16u | (seed & 0xffffu & ~(SEEK_CANDIDATES - 1u)) | lane;
        }
    }
    barrier();
    if (ticket != 0u) atomicMax(tickets[own], ticket);
    barrier();
    if (tile < params.tiles.x * params.tiles.y && lane == tickets[own] % SEEK_CANDIDATES) {
        gaps[tile] = ticket != 0u ? pack_pixel(pixel) : NONE;
    }
}
