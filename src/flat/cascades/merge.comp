#version 460
// Traces one level and merges the level above into it.
#include "flat/cascades/cascade.glsl"

// A thread for each ray: a pass lasts as long as its slowest thread, and one ray along a wall is slow enough.
const int PROBES = 8, RAYS = 4 * BRANCHING;
layout(local_size_x = 4, local_size_y = PROBES / 4, local_size_z = RAYS) in;

// clang-format off
layout(std430) writeonly buffer OutEntries { uvec2 out_entries[]; };
// clang-format on

shared vec3 shares[RAYS][PROBES];

void main() {
    // Threads form a tile of probes for each group of directions, so that neighbours trace parallel rays.
    Cascade cascade = params.cascade;
    ivec2 thread = ivec2(gl_GlobalInvocationID.xy), tile = thread / cascade.probes, probe = thread % cascade.probes;
    int tiles_across = 1 << params.level;
    int group = tile.y * tiles_across + tile.x, ray = int(gl_LocalInvocationID.z);
    int direction = BRANCHING * group + ray / 4;
    bool exists = tile.x < tiles_across && direction < cascade.directions;

    uint slot = gl_LocalInvocationIndex % PROBES;
    if (exists) shares[ray][slot] = merged_radiance(probe_position(cascade, probe), direction, ray % 4);
    barrier();

    const int summed = PRE_AVERAGED ? RAYS : 4;
    if (!exists || ray % summed != 0) return;
    vec3 sum = vec3(0.0);
    [[unroll]] for (int i = 0; i < summed; ++i) sum += shares[ray + i][slot];
    int index = entry_index(cascade, probe, PRE_AVERAGED ? group : direction);
    out_entries[index] = pack_texel(sum * 4.0 / float(summed), 0.0).xy;
}
