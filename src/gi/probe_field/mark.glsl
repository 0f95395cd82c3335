// Asking for the cells that light a point. Each mark carries a ticket, and the highest names the cell's client.
#ifndef LAMBENT_GI_PROBE_FIELD_MARK_GLSL
#define LAMBENT_GI_PROBE_FIELD_MARK_GLSL

#define FIELD_WRITABLE
#include "gi/probe_field/field.glsl"

DEFINE_TABLE_INSERT(insert_cell, find_cell, cell_keys, field.slots)

const uint TICKET_MASK = (1u << RANK_SHIFT) - 1u;

// A shuffle of the pixels that differs in each frame and can be undone. The factors are inverses modulo 2^32.
uint ticket_of_pixel(ivec2 pixel) {
    uint mixed = ((uint(pixel.y) << 15u | uint(pixel.x)) ^ hash(frame.index)) * 0x7feb352du & TICKET_MASK;
    return RANK_PIXEL << RANK_SHIFT | ((mixed ^ mixed >> 15u) * 0x7feb352du & TICKET_MASK);
}

ivec2 pixel_of_ticket(uint ticket) {
    uint mixed = ticket * 0x1d69e2a5u & TICKET_MASK;
    uint pixel = ((mixed ^ mixed >> 15u) * 0x1d69e2a5u ^ hash(frame.index)) & TICKET_MASK;
    return ivec2(pixel & 0x7fffu, pixel >> 15u);
}

// For the point of a cache request.
uint ticket_of_hit(uint depth, uint seed) {
    return (RANK_PIXEL - depth) << RANK_SHIFT | (seed & TICKET_MASK);
}

void mark_cells(vec3 position, vec3 normal, vec3 view, uint ticket) {
    Clipmap clipmap = clipmap_at(position);
    for (uint level = clipmap.level; level <= clipmap.level + uint(clipmap.next_share > 0.0); ++level) {
        ivec3 coords = cell_coords(position, normal, view, level);
        uint slot = insert_cell(cell_key(coords, level));
        // Most marks lose, and reading first spares them the atomic.
        if (slot == NONE || cells[slot].ticket >= ticket || atomicMax(cells[slot].ticket, ticket) != 0u) continue;
        cells[slot].coords = coords;
        cells[slot].level = level;
        uint index;
        LIST_APPEND(marked, index, LIST_GROUP / CELL_CORNERS);
        marked_cells[index] = slot;
    }
}

#endif
