#ifndef LAMBENT_RENDER_TOON_PARAMS_H
#define LAMBENT_RENDER_TOON_PARAMS_H

#include "render/toon/rim.h"
#include "scene/types.h"

SHARED_BEGIN

// ---- Materials ----

const uint TOON_ON = 1u;
const uint TOON_SHADE_FROM_BASE = 2u;
const uint TOON_HAIR = 4u;
const uint TOON_LAYER = 8u;  // on a character, camera rays pass through it, and it is composited in order
const uint TOON_WRITES_DEPTH = 16u;
const uint TOON_HULL = 32u;
const uint TOON_SCROLLS = 64u;

// As lmb_outline_mode.
const uint OUTLINE_WORLD = 1u;
const uint OUTLINE_SCREEN = 2u;
const uint OUTLINE_EDGES = 3u;

// The first few are read once for each fragment, in a loop, since each place that samples a texture is much code.
const uint BASE_TEXTURE = 0u;
const uint EMISSION_TEXTURE = 1u;
const uint SHADE_TEXTURE = 2u;
const uint SHIFT_TEXTURE = 3u;
const uint SHEEN_MASK_TEXTURE = 4u;
const uint MATCAP_TEXTURE = 5u;
const uint FACE_TEXTURE = 6u;
const uint MIRRORED_FACE_TEXTURE = 7u;
const uint FRAGMENT_TEXTURES = 8u;
const uint RAMP_TEXTURE = 8u;
const uint OUTLINE_TEXTURE = 9u;
const uint SCROLL_MASK_TEXTURE = 10u;
const uint TOON_TEXTURE_SLOTS = 11u;

// The order in which what lies over a pixel is drawn. A blended layer adds its offset, from -9 to 9.
const uint QUEUE_OPAQUE = 0u;
const uint QUEUE_OUTLINE = 1u;
const uint QUEUE_MASKED = 2u;
const uint QUEUE_BLENDED_WITH_DEPTH = 20u;
const uint QUEUE_BLENDED = 40u;

// See lmb_toon_desc.
struct ToonMaterial {
    uint flags;
    uint queue;
    vec3 shade;
    float shift;
    float shift_scale;
    float toony;
    float equalization;
    float self_shadow;
    float hair_shadow_m;
    float rim_intensity;
    float rim_width;
    float metallic;
    vec3 matcap;
    vec3 sheen;  // MToon's parametric rim, like the next three
    float sheen_power;
    float sheen_lift;
    float sheen_lighting;
    uint outline_mode;
    float outline_width;
    uint outline_channel;
    vec3 outline_color;
    float outline_lighting;
    vec3 scroll;  // u, v and angle, so far
    uint scroll_channel;
    vec3 face_forward;
    vec3 face_up;
    uint used_textures;  // a bit for each slot
    TextureUse textures[TOON_TEXTURE_SLOTS];
};

// ---- Characters ----

struct ToonInstance {
    uint character;  // or NONE for scenery
    uint head;       // in `toon_heads`, or NONE
};

struct SceneTriangle {
    uint instance;
    uint triangle;
};

// The triangles of each character that stand for its place.
const uint ANCHORS = 64u;
// The lamps that shade a character one by one. The others are pooled with the emitters.
const uint OWN_LAMPS = 4u;

struct Place {
    vec3 origins[ANCHORS];  // of its probe's rays
    uvec4 lamps;            // or NONE
};

// The first two moments of the light that arrives at a point, over the sphere of directions.
struct Moments {
    vec3 fluence;  // the integral of radiance, which is 4 times the mean irradiance
    mat3 flux;     // for each channel, the integral of radiance times the direction towards it
};

struct ProbeSums {
    Moments pooled;  // straight from emitters, lesser lamps and the bright part of the sky
    Moments bounced;
    float paths;
};

struct ProbePath {
    vec3 origin;
    vec3 direction;
    vec3 throughput;  // zero once the path has ended
    vec3 first_direction;
};

// Moments as one directional light, and a remainder that is the same from all sides. Both are irradiances.
struct KeyLight {
    vec3 direction;
    vec3 key;
    vec3 fill;
};

struct CharacterLight {
    ProbeSums sums;
    uint clock;  // of the history, when they were stored
    Moments bounced;
    KeyLight pooled_key;
    KeyLight bounced_key;
};

const uint PROBE_GROUP = 64u;

struct ProbeParams {
    uint groups;  // for each character
    uint steps;   // rays that each thread follows
    uint afresh;
    uint bounces;  // whether the method has sky light and bounced light
    uint lamp_count;
    float key_contrast;
    float key_lift;
};

// ---- Outlines ----

// Consecutive triangles that have a hull.
struct HullSpan {
    uint first_hull;
    SceneTriangle first;
};

// A triangle pushed outwards, in world space.
struct Hull {
    SceneTriangle source;
    mat3 corners;
    vec3 coverage;  // at each corner: under 1 where the outline is thinner than a pixel
};

const uint HULL_TILE = 32u;

// A rectangle of at most HULL_TILE pixels a side that a hull may touch.
struct HullTile {
    uint hull;
    uint corner;  // x and y in 16 bits each, like the next
    uint size;
};

struct HullParams {
    uint span_count;
    uint hull_count;
    uint tile_capacity;
    uint index_bits;  // of an outline's key, below its depth
};

// ---- Shading ----

struct ToonShadowParams {
    uint block;  // the side, in pixels, of the squares that share their shadow rays
    float self_bias_m;
};

const uint BLOCK_LIGHTS = 32u;

struct ShadowBlock {
    uint character;  // or NONE
    float depth_m;
    uvec2 clear;  // a bit for each light: whether it gets past the scene, and past the character itself
};

struct ToonShadeParams {
    RimSettings rim;
    uint aov;
    uint has_irradiance;
    uint has_matte;
    uint sky_light;
    uint index_bits;
    ToonShadowParams shadows;
};

// As lmb_toon_light_kind.
const uint TOON_SUN = 0u;
const uint TOON_LAMP = 1u;
const uint TOON_POOLED = 2u;
const uint TOON_BOUNCED = 3u;

// See lmb_toon_light_report.
struct ToonLightRecord {
    uint kind;
    vec3 direction;
    vec3 irradiance;
    float scene_visibility;
    float self_visibility;
    float hair_visibility;
    float ramp_position;
    float lit;
    vec2 tap;
    float tap_depth_m;
    float rim_fade;
    vec3 diffuse;
    vec3 rim;
};

const uint MAX_TOON_LIGHT_RECORDS = 12u;

struct ToonRecord {
    uint material;  // plus 1; 0 if the pixel is not toon
    uint outline;
    uint face;
    float depth_m;
    float alpha;
    vec3 base;
    vec3 shade;
    vec3 ambient;
    vec3 added;
    vec3 radiance;
    uint light_count;
    ToonLightRecord lights[MAX_TOON_LIGHT_RECORDS];
};

SHARED_END

#endif
