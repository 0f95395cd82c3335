#version 460
// Keeps cells and probes where they are in the world when the origin moves. Their keys stay the same.
#define FIELD_WRITABLE
#include "gi/probe_field/field.glsl"

layout(local_size_x = 128) in;

ivec3 shift_in_cells(uint level) {
    float size_m = cell_size_m(level);
    return cell_offset(frame.grid_origin + frame.shift, size_m) - cell_offset(frame.grid_origin, size_m);
}

void main() {
    uint slot = gl_GlobalInvocationID.x;
    if (slot >= field.slots) return;
    cells[slot].coords += shift_in_cells(cells[slot].level);
    cells[slot].client.position += frame.shift;
    cells[slot].last_client.position += frame.shift;
    probes[slot].vertex += shift_in_cells(probes[slot].level);
    poses[slot].position += frame.shift;
}
