#ifndef LAMBENT_SCENE_HOST_PARAMS_H
#define LAMBENT_SCENE_HOST_PARAMS_H

#include "scene/types.h"

SHARED_BEGIN

const uint STREAM_FLOAT = 0u;
const uint STREAM_SNORM = 1u;
const uint STREAM_UNORM = 2u;  // indices too

// An array in a copy of the host's bytes.
struct Stream {
    uint offset;  // in bytes, like the stride; NONE if there is no such array
    uint stride;
    uint format;  // kind | components << 8 | bits of each << 16
};

struct ImportVerticesParams {
    Stream positions;
    Stream normals;
    Stream tangents;
    Stream uvs[2];
    Stream colors;
    uint first;
    uint count;
};

struct ImportTrianglesParams {
    Stream indices;
    uint first_vertex;
    uint vertex_count;
    uint first;
    uint count;
    uint part_count;
};

struct ImportedPart {
    uint offset;  // from the mesh's first triangle
    uint first_index;
    uint material;
    uint first_emitter;  // or NONE
};

struct SkinParams {
    Stream positions;
    Stream normals;
    Stream tangents;
    Stream last_positions;
    vec3 center;
    uint first_deformed;
    uint count;
};

struct CopyImageParams {
    uvec2 size;  // of the level, without its gutter
    uvec2 wrap;
    uint level;
    uint srgb;
    uint first_row;  // with the gutter
    uint rows;
};

SHARED_END

#endif
