#version 460
// The plane of the nearest surface in each of a probe's directions.
#define LMB_VOLUME_LAYOUT
#include "gi/light_volume/turn.glsl"
#include "render/frame.glsl"
#include "scene/surface.glsl"

layout(local_size_x = VOLUME_RAYS) in;

void main() {
    VolumeProbe probe = probe_of_turn(gl_WorkGroupID.x);
    uint texel = gl_LocalInvocationID.x;
    bool known = lmb_probes[probe.index].weight > 0.0 && lmb_probes[probe.index].cell == probe.cell;
    if (known && turn.scene_changed == 0u) return;

    // A wall that a ray meets far off, at a slant, may be close in the directions beside it.
    float nearest_m = 2.0 * LMB_WALL_REACH * probe.spacing_m;
    uint wall = lmb_pack_wall(vec3(0.0, 0.0, 1.0), LMB_WALL_REACH);
    // One ray to a texel would let the corner of a room slip between them.
    for (uint i = 0u; i < 4u; ++i) {
        Ray ray =
            Ray(probe.position, normalize(octahedron_at(texel, 0.25 + 0.5 * vec2(i % 2u, i / 2u))), 0.0, nearest_m);
        Hit hit = trace(ray, TRACE_CLOSEST, hash(probe.index, texel, i));
        if (missed(hit)) continue;
        nearest_m = hit.t;
        vec3 away = -contact_of(ray, hit).normal;
        wall = lmb_pack_wall(away, hit.t * dot(away, ray.direction) / probe.spacing_m);
    }
    count_rays(4u);
    lmb_probes[probe.index].walls[texel] = wall;
}
