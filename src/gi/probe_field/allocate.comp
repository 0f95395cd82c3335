#version 460
// Gives each marked cell its client, and each of its corners the probes that it lacks.
#include "gi/probe_field/mark.glsl"
#include "render/gbuffer.glsl"

layout(local_size_x = LIST_GROUP) in;

DEFINE_TABLE_INSERT(insert_probe, find_probe, probe_keys, field.slots)

Client client_of_pixel(ivec2 pixel) {
    return Client(ray_origin_at(pixel), pack_direction(surface_at(pixel).normal));
}

void main() {
    Corner corner;
    if (!this_corner(corner)) return;
    if (corner.number == 0u) {
        uint ticket = cells[corner.cell].ticket;
        cells[corner.cell].ticket = 0u;
        cells[corner.cell].rank = ticket >> RANK_SHIFT;
        cells[corner.cell].last_marked = cells[corner.cell].marked;
        cells[corner.cell].marked = frame.index;
        cells[corner.cell].last_client = cells[corner.cell].client;
        if (ticket >> RANK_SHIFT == RANK_PIXEL) cells[corner.cell].client = client_of_pixel(pixel_of_ticket(ticket));
        // A camera that has jumped, or has passed a surface or its edge, may see the cell from the other side of a
        // wall.
        bool turned_over = dot(unpack_direction(cells[corner.cell].client.normal),
                               unpack_direction(cells[corner.cell].last_client.normal)) < -0.9;
        cells[corner.cell].age = census.cut != 0u || turned_over ? 1u : cells[corner.cell].age + 1u;
        // Lookups may come before the links are checked again.
        for (uint i = 0u; turned_over && i < CELL_CORNERS; ++i) {
            atomicAnd(links[corner.cell * CELL_CORNERS + i].x, (1u << LINK_STRENGTH_SHIFT) - 1u);
            atomicAnd(links[corner.cell * CELL_CORNERS + i].y, (1u << LINK_STRENGTH_SHIFT) - 1u);
        }
    }
    bool stranded = ADAPTIVE_PLACEMENT && (links[corner.cell * CELL_CORNERS + corner.number].x & LINK_STRANDED) != 0u;
    for (uint which = 0u; which <= uint(stranded); ++which) {
        uint slot = insert_probe(probe_key(corner.vertex, corner.level, which));
        if (slot != NONE && probes[slot].used == 0u) atomicMax(probes[slot].ticket, 1u + corner.number);
    }
}
