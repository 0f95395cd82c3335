#version 460
// Frees the cells and probes that have gone out of use, admits the new probes, and sums the needs of all.
#include "gi/probe_field/budget.glsl"

layout(local_size_x = 128) in;

const float PROBE_LIFE_FRAMES = 120.0;
const uint CELL_LIFE_FRAMES = 16u;

// place.comp leaves this undone, so that lookups can run beside it.
void admit(uint slot, Probe probe) {
    poses[slot] = probe.pose;
    notes[slot] = ProbeNote(vec3(0.0), history.ticks);
    const uint texels = IRRADIANCE_SIDE * IRRADIANCE_SIDE;
    for (uint texel = 0u; texel < texels; ++texel) irradiance_atlas[slot * texels + texel] = vec4(0.0);
}

void main() {
    uint slot = gl_GlobalInvocationID.x;
    // Lives shorten as the table fills, well before a bucket is likely to overflow. A cell never outlives a probe that
    // it links to.
    float crowding = smoothstep(0.2, 0.42, float(last_census.probes) / float(field.slots));
    uint life = uint(mix(PROBE_LIFE_FRAMES, 2.0, crowding));
    uint cell_life = census.cut != 0u ? 1u : min(life, CELL_LIFE_FRAMES);

    if (cell_keys[slot / 4u][slot % 4u] != 0u && frame.index - cells[slot].marked >= cell_life) {
        cell_keys[slot / 4u][slot % 4u] = 0u;
        cells[slot].age = 0u;
        for (uint corner = 0u; corner < CELL_CORNERS; ++corner) links[slot * CELL_CORNERS + corner] = uvec2(0u);
    }

    uvec2 counts = uvec2(0u);
    if (probe_keys[slot / 4u][slot % 4u] != 0u) {
        Probe probe = probes[slot];
        if (frames_unused(probe) >= life) {
            probe_keys[slot / 4u][slot % 4u] = 0u;
            probes[slot].used = 0u;
        } else {
            if (probe.placed == frame.index) admit(slot, probe);
            counts = uvec2(1u, need_of(probe));
            if (in_use(probe) && probe.light.traced == 0u) atomicAdd(census.unlit[parity_of(probe)], 1u);
        }
    }
    counts = subgroupAdd(counts);
    if (!subgroupElect() || counts.x == 0u) return;
    atomicAdd(census.probes, counts.x);
    atomicAdd(census.need, counts.y);
}
