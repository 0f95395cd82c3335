#version 460
// After geometry has been added or removed: finds each surfel's triangle again, and frees those that have lost theirs.
#include "gi/surfels/anchor.glsl"

layout(local_size_x = LIST_GROUP) in;

void main() {
    uint slot = gl_GlobalInvocationID.x;
    if (slot >= params.pool || discs[slot].normal == 0u) return;
    SurfelDisc disc = discs[slot];
    vec3 normal = unpack_direction(disc.normal);
    Hit hit = trace(Ray(disc.position, -normal, 0.0, 0.1 * surfels[slot].born_radius_m), TRACE_OPAQUE, 0u);
    count_rays(1u);
    if (missed(hit)) {
        discs[slot].normal = 0u;
    } else {
        surfels[slot].anchor = anchor_at(hit, disc.position, normal);
    }
}
