#version 460
// Ties each marked cell to the probes at its corners. Depth moments only guess at visibility; a real ray from the
// cell's client settles it. A probe that no client can see has no weight at all, however bright it is.
#define LINKS_WRITABLE
#include "gi/probe_field/field.glsl"
#include "scene/surface.glsl"

layout(local_size_x = LIST_GROUP) in;

const float MIN_BLEND = 1.0 / 16.0;
const float STRANDED_AFFINITY = 0.3;
const uint STEADY_AGE = 8u, STEADY_INTERVAL = 4u;  // frames

// Without links, a probe is valid unless a quarter of its rays meet back faces (Majercik et al. 2021).
bool seems_unburied(Probe probe) {
    return 4u * probe.backfaces <= min(probe.light.traced, BACKFACE_RAYS);
}

bool is_new(Hit hit) {
    return instances[triangle_of(hit).instance].handle >= scene.first_new_handle;
}

uint update_link(Corner corner, Key key, uint before) {
    uint slot = find_probe(key);
    if (slot == NONE) return 0u;
    Client client = cells[corner.cell].client;
    ProbePose pose = poses[slot];
    vec3 normal = unpack_direction(client.normal), probe_normal = unpack_direction(pose.normal);
    vec3 offset = pose.position - client.position;

    bool valid = LINKS || seems_unburied(probes[slot]);
    float strength = valid ? 255.0 : 0.0;
    bool same_link = before != 0u && probes[slot].placed <= cells[corner.cell].last_marked;
    bool rearranged = cells[corner.cell].last_marked < field.rearranged;
    // Where nothing moves, an old link is checked only now and then.
    if (LINKS && same_link && scene.in_motion == 0u && !rearranged && cells[corner.cell].age > STEADY_AGE &&
        (cell_key(cells[corner.cell].coords, corner.level).home + frame.index) % STEADY_INTERVAL != 0u) {
        if (before >> LINK_STRENGTH_SHIFT != 0u)
            atomicMax(probes[slot].used, frame.index << 2u | cells[corner.cell].rank);
        return before & ~LINK_STRANDED;
    }
    if (LINKS) {
        Hit hit = trace(Ray(client.position, offset, 0.0, 1.0), TRACE_ANY, hash(key.home, frame.index));
        valid = missed(hit);
        count_rays(1u);
        float blend = same_link ? max(1.0 / float(cells[corner.cell].age), max(history_blend(), MIN_BLEND)) : 1.0;
        // What has moved in between, or has been put there, may have swallowed the probe, and will not wait for an
        // average.
        if (!valid && (motion_of(hit) != vec3(0.0) || (rearranged && is_new(hit)))) blend = 1.0;
        // Rounding towards the new value lets the strength reach both ends.
        strength = mix(float(before >> LINK_STRENGTH_SHIFT), valid ? 255.0 : 0.0, blend);
        strength = valid ? min(ceil(strength), 255.0) : floor(strength);
    }
    if (strength > 0.0 || !LINKS) atomicMax(probes[slot].used, frame.index << 2u | cells[corner.cell].rank);
    if (valid && dot(normal, probe_normal) < 0.8) probes[slot].flat_surface = 0u;

    vec3 offset_cells = offset / cell_size_m(corner.level) - normal * field.normal_bias;
    bool stranded = !valid || (RELOCATION && affinity(probe_normal, offset_cells, normal) < STRANDED_AFFINITY);
    return slot | LINK_EXISTS | (stranded ? LINK_STRANDED : 0u) | uint(strength) << LINK_STRENGTH_SHIFT;
}

void main() {
    Corner corner;
    if (!this_corner(corner)) return;
    uint index = corner.cell * CELL_CORNERS + corner.number;
    uvec2 pair = links[index];
    for (uint which = 0u; which <= uint(ADAPTIVE_PLACEMENT); ++which) {
        pair[which] = update_link(corner, probe_key(corner.vertex, corner.level, which), pair[which]);
    }
    links[index] = pair;
}
