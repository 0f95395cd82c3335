#version 460
// A picture of one level of a solver: a tile of probes for each direction.
#include "flat/interval.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

// clang-format off
layout(push_constant, scalar) uniform Push { LevelLayout level; };
layout(std430) readonly buffer Entries { uvec2 entries[]; };
// clang-format on
writeonly uniform image2D out_image;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(out_image);
    if (any(greaterThanEqual(pixel, size))) return;
    ivec2 tiles = ivec2(level.tiles_across, (level.directions - 1) / level.tiles_across + 1);
    ivec2 entry = pixel * (level.probes * tiles) / size;
    ivec2 tile = entry / level.probes;
    ivec3 place = ivec3(entry % level.probes, tile.y * tiles.x + tile.x);
    ivec3 offsets = place * level.strides;
    vec4 value = unpack4(LOAD_WORDS(entries, offsets.x + offsets.y + offsets.z, place.z < level.directions));
    imageStore(out_image, pixel, vec4(level.gain * value.rgb, 1.0));
}
