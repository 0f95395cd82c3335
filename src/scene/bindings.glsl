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

// clang-format off
uniform SceneBlock { SceneInfo scene; };
// As vectors in std430, whose alignment lets a driver fetch 16 bytes at once.
layout(std430) readonly buffer BvhNodes { uvec4 bvh_nodes[]; };
layout(std430) readonly buffer BvhTriangles { uvec4 bvh_triangles[]; };
readonly buffer Instances { Instance instances[]; };
readonly buffer Triangles { Triangle triangles[]; };
readonly buffer Vertices { Vertex vertices[]; };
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
uniform sampler2D panorama;

BvhNode load_node(uint index) {
    uvec4 a = bvh_nodes[4u * index], b = bvh_nodes[4u * index + 1u], c = bvh_nodes[4u * index + 2u];
    return BvhNode(uintBitsToFloat(a.xyz), uintBitsToFloat(uvec3(a.w, b.xy)), uvec3(b.zw, c.x), c.yzw,
                   bvh_nodes[4u * index + 3u]);
}

BvhTriangle load_triangle(uint index) {
    uvec4 a = bvh_triangles[3u * index], b = bvh_triangles[3u * index + 1u], c = bvh_triangles[3u * index + 2u];
    return BvhTriangle(uintBitsToFloat(a.xyz), a.w, uintBitsToFloat(b.xyz), b.w, uintBitsToFloat(c.xyz), c.w);
}

#endif
