#version 460
// Lists surfels in the cells that they may cover.
#include "gi/surfels/anchor.glsl"

layout(local_size_x = LIST_GROUP) in;

// clang-format off
readonly buffer Unlisted { WorkList unlisted; uint unlisted_slots[]; };
// clang-format on

void main() {
    uint index = gl_GlobalInvocationID.x / LISTING_THREADS;
    if (index >= unlisted.count) return;
    uint slot = unlisted_slots[index];
    CellRange cells = cells_of(discs[slot]);
    for (int i = int(gl_GlobalInvocationID.x % LISTING_THREADS); i < cells.count.x * cells.count.y * cells.count.z;
         i += int(LISTING_THREADS)) {
        ivec3 offset = ivec3(i, i / cells.count.x, i / (cells.count.x * cells.count.y)) % cells.count;
        // Each entry keeps the larger of two and passes on the other, so a list is sorted whatever the order of
        // insertion.
        uint cell = cell_at(cells.first + offset), entry = slot + 1u;
        for (uint place = 0u; place < CELL_SURFELS && entry != 0u; ++place) {
            uint held = atomicMax(grid[cell + place / 4u][place % 4u], entry);
            entry = held == entry ? 0u : min(held, entry);
        }
    }
}
