// The scene as kernels see it. "World" space here is the host's, less an origin near the camera.
#ifndef LAMBENT_SCENE_TYPES_H
#define LAMBENT_SCENE_TYPES_H

#include "gpu/shared.h"

SHARED_BEGIN

const uint NO_DIRECTION = 0x80008000u;  // pack_direction never gives this

// A mask says which rays pass through a triangle, and 0 stops them all. A triangle has its instance's.
const uint HIDDEN_FROM_CAMERA = 0x100u;
const uint HIDDEN_FROM_SHADOWS = 0x200u;
const uint HIDDEN_FROM_GI = 0x400u;

struct Vertex {
    uint normal;   // packed, or NO_DIRECTION
    uint tangent;  // likewise; bit 0 is set if the bitangent is flipped
    uvec2 color;   // rgba, 16-bit unorm
    vec2 uv[2];
};

struct Triangle {
    uvec3 vertices;
    uint material;
    uint emitter;  // among its mesh's emissive triangles, or NONE
};

// A mesh's space here is the host's less the mesh's centre.
struct Instance {
    mat4x3 world_from_mesh;
    mat4x3 mesh_from_world;
    mat4x3 motion;  // from a point of it, in world space, to the way back to where that was a frame ago
    uint root;      // of its mesh's tree, if rays enter that
    uint merged;    // whether its triangles are in the still geometry's tree
    uint first_triangle;
    uint first_vertex;
    uint first_deformed;  // its first vertex in `deformed`, or NONE
    uint first_emitter;
    uint mask;
    uint handle;  // the host's name for it
};

// How a vertex follows joints and morph targets.
struct VertexRig {
    uvec4 joints;  // eight of 16 bits
    vec4 weights[2];
    uint first_delta;
    uint delta_count;
};

// What one morph target adds to one vertex. Those that add nothing are not stored.
struct MorphDelta {
    uint target;
    vec3 position;
    vec3 normal;
    vec3 tangent;
};

// A vertex after morphing and skinning, in its mesh's space.
struct DeformedVertex {
    vec3 position;
    uint normal;  // as in Vertex
    vec3 motion;  // back to its position a frame ago
    uint tangent;
};

// One mip level's rectangle in an atlas, in texels, inside a gutter of one.
struct AtlasLevel {
    vec2 corner;
    vec2 size;
    float layer;
};

struct AtlasTexture {
    uint first_level;
    uint level_count;
    uint srgb;  // which atlas holds it
    uint nearest;
    uvec2 wrap;  // WRAP_*
    uint lent;   // its place among the host's images that are sampled where they are, or NONE
};
const uint WRAP_REPEAT = 0u;
const uint WRAP_CLAMP = 1u;
const uint WRAP_MIRROR = 2u;

struct TextureUse {
    uint index;  // or NONE
    uint uv_set;
    mat3x2 transform;
};

const uint ALPHA_OPAQUE = 0u;
const uint ALPHA_MASK = 1u;
const uint ALPHA_BLEND = 2u;

struct Material {
    vec4 base_color;
    vec3 emission;
    float metallic;
    float roughness;
    float specular;
    float normal_scale;
    float alpha_cutoff;
    uint alpha_mode;
    uint double_sided;
    uint unlit;
    TextureUse base_color_texture;
    TextureUse metallic_roughness_texture;
    TextureUse normal_texture;
    TextureUse emission_texture;
    float transmission;
    TextureUse transmission_texture;
};

struct Sun {
    vec3 towards;
    float versine;  // 1 - cos(angular radius)
    vec3 irradiance;
};

// A point or spot light.
struct Lamp {
    vec3 position;
    float radius;
    vec3 intensity;
    float inverse_range;
    vec3 direction;
    float cone_scale;  // the cone's falloff is saturate(cos * scale + offset)^2
    float cone_offset;
};

// An emissive triangle, counter-clockwise from the front unless `mirrored`.
struct Emitter {
    vec3 a;
    vec3 b;
    vec3 c;
    uint triangle;
    uint mirrored;
    uint node;  // its leaf in the light tree, or NONE if it is too faint to have one
};

const uint LIGHT_LAMP = 0x80000000u;
const uint LIGHT_EMITTER = 0xc0000000u;
const uint LIGHT_INDEX_MASK = 0x3fffffffu;

// Far away, a node's intensity towards w is about power * (focus * max(axis . w, 0) + (1 - focus) / 4).
struct LightNode {
    vec3 center;
    float radius;
    vec3 axis;
    float focus;
    float power;  // relative to the root's
    float depth;  // how far the lights reach behind the centre, along the axis
    uint child;   // the first of two, or LIGHT_LAMP or LIGHT_EMITTER on an index
    uint parent;
};

// A cell of a latitude-longitude grid over the sky. Radiance is split at a cap: rays find what is under it by chance,
// and the excess (a photographed sun) is sampled as a light.
struct SkyCell {
    vec3 radiance;  // the mean
    float cdf;      // of the excess, up to and including this cell
};

struct SkyInfo {
    uvec2 grid;
    float panorama_scale;  // the panorama is stored over this, to fit half floats
    float cap;             // a luminance
    float excess;          // luminance above the cap, integrated over the sphere
};

struct SceneInfo {
    uint root;
    uint sun_count;
    uint lambert;
    uint in_motion;         // if not, what instances and vertices say of their motion is out of date
    uint first_new_handle;  // of the instances that the latest arrangement added
    SkyInfo sky;
};

SHARED_END

#endif
