// The scene's resources. A kernel binds only the ones that it uses.
#ifndef LAMBENT_SCENE_BINDINGS_GLSL
#define LAMBENT_SCENE_BINDINGS_GLSL

#include "scene/bvh.h"
#include "scene/types.h"

// Code for what a scene does not have is compiled out.
layout(constant_id = 0) const bool HAS_INSTANCES = true;
layout(constant_id = 1) const bool HAS_CUTOUTS = true;
layout(constant_id = 2) const bool HAS_LAMPS = true;
layout(constant_id = 3) const bool HAS_EMITTERS = true;
layout(constant_id = 31) const bool HAS_DEFORMED = true;
layout(constant_id = 80) const bool HAS_MASKS = true;
layout(constant_id = 81) const uint LENT_TEXTURES = 1u;  // 1 if none is used
layout(constant_id = 41) const bool HAS_PANES = true;

// clang-format off
uniform SceneBlock { SceneInfo scene; };
readonly buffer Instances { Instance instances[]; };
readonly buffer Triangles { Triangle triangles[]; };
readonly buffer Vertices { Vertex vertices[]; };
readonly buffer Deformed { DeformedVertex deformed[]; };
readonly buffer Materials { Material materials[]; };
readonly buffer Textures { AtlasTexture textures[]; };
readonly buffer TextureLevels { AtlasLevel texture_levels[]; };
readonly buffer Suns { Sun suns[]; };
readonly buffer Lamps { Lamp lamps[]; };
readonly buffer Emitters { Emitter emitters[]; };
readonly buffer LightNodes { LightNode light_nodes[]; };
readonly buffer SkyCells { SkyCell sky_cells[]; };
// clang-format on
uniform sampler2DArray color_atlas;
uniform sampler2DArray data_atlas;
layout(set = 1) uniform sampler2D lent_textures[LENT_TEXTURES];
uniform sampler2D panorama;
// Texel buffers are fetched 16 bytes at a time on every driver, and may be larger than storage buffers.
uniform utextureBuffer bvh_nodes;
uniform utextureBuffer bvh_triangles;

BvhNode load_node(uint index) {
    int first = BVH_NODE_TEXELS * int(index);
    return BvhNode(
        uintBitsToFloat(texelFetch(bvh_nodes, first).xyz), 0u,
        uvec4[](texelFetch(bvh_nodes, first + 1), texelFetch(bvh_nodes, first + 2), texelFetch(bvh_nodes, first + 3)),
        texelFetch(bvh_nodes, first + 4));
}

BvhTriangle load_triangle(uint index) {
    int first = 3 * int(index);
    uvec4 a = texelFetch(bvh_triangles, first), b = texelFetch(bvh_triangles, first + 1),
          c = texelFetch(bvh_triangles, first + 2);
    return BvhTriangle(uintBitsToFloat(a.xyz), a.w, uintBitsToFloat(b.xyz), b.w, uintBitsToFloat(c.xyz), c.w);
}

#endif
