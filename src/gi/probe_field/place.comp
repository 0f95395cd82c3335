#version 460
// Places new probes. A relocated probe is moved from its grid vertex to just above its client's surface, as far as a
// ray from the client gets: so it is never buried, and it measures the light where the light is wanted.
// Vertices projected onto a plane still interpolate linearly across it.
#define LINKS_WRITABLE
#include "gi/probe_field/field.glsl"

layout(local_size_x = LIST_GROUP) in;

ProbePose relocate(vec3 vertex, Client client, float size_m, uint seed) {
    vec3 normal = unpack_direction(client.normal);
    float height_m = max(field.normal_bias, 0.02) * size_m;
    vec3 offset = vertex - client.position;
    offset += normal * (height_m - dot(offset, normal));
    float reach_m = length(offset);
    Hit hit = trace(Ray(client.position, offset / reach_m, 0.0, reach_m + height_m), TRACE_CLOSEST, seed);
    count_rays(1u);
    float free_m = min(max(hit.t - height_m, 0.5 * hit.t), reach_m);
    return ProbePose(client.position + offset * (free_m / reach_m), client.normal);
}

void main() {
    Corner corner;
    if (!this_corner(corner)) return;
    for (uint which = 0u; which <= uint(ADAPTIVE_PLACEMENT); ++which) {
        Key key = probe_key(corner.vertex, corner.level, which);
        uint slot = find_probe(key);
        if (slot == NONE || probes[slot].ticket != 1u + corner.number) continue;

        float size_m = cell_size_m(corner.level);
        ProbePose pose = ProbePose(vec3(corner.vertex) * size_m, pack_direction(vec3(0.0, 0.0, 1.0)));
        bool relocated = RELOCATION || which > 0u;
        if (relocated) {
            Client client = cells[corner.cell].client;
            if (which > 0u) client = cells[corner.cell].last_client;
            pose = relocate(pose.position, client, size_m, key.home);
        }
        probes[slot] = Probe(corner.vertex, corner.level, 0u, frame.index << 2u | cells[corner.cell].rank,
                             uint(relocated), 0u, frame.index, pose, new_estimate());
    }
}
