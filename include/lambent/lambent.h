/* Lambent: real-time global illumination on Vulkan compute.
 *
 * Units are glTF's: metres, right-handed, +Y up. Emission is radiance, a sun's intensity is irradiance and a lamp's is
 * radiant intensity. Colours are linear Rec. 709. Matrices are column-major, and double so that far places stay exact.
 *
 * Structs begin with `struct_size`, which the caller sets to sizeof the struct. Whatever a call points to is copied.
 * A context is used by one thread at a time. After an error other than a lost device it still works. */
#ifndef LAMBENT_LAMBENT_H
#define LAMBENT_LAMBENT_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this header is C. */
#include <stddef.h>
#include <stdint.h>
#include <vulkan/vulkan_core.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Limits. Input past one is refused with LMB_ERROR_INVALID. */
#define LMB_MAX_PICTURE_SIDE 8192u
#define LMB_MAX_TEXTURE_SIDE 8192u
#define LMB_MAX_SKY_SIDE 16384u
#define LMB_MAX_TRIANGLES 100000000u /* in all meshes together, each counted once */

typedef enum lmb_result {
    LMB_OK = 0,
    LMB_ERROR_INVALID = 1,       /* the caller's input is wrong */
    LMB_ERROR_UNSUPPORTED = 2,   /* the device lacks a feature, or the job exceeds one of its limits */
    LMB_ERROR_OUT_OF_MEMORY = 3, /* on the host or the device */
    LMB_ERROR_DEVICE_LOST = 4,
    LMB_ERROR_INTERNAL = 5
} lmb_result;

/* ---- Context ---- */

typedef struct lmb_context lmb_context;

/* Needs no GPU: options and the scene can be set before a device is attached. Null if memory ran out. */
lmb_context* lmb_create_context(void);
/* Call once the GPU has finished every recorded frame, and before the device is destroyed. */
void lmb_destroy_context(lmb_context* context);
/* One sentence on the latest failure. Valid until the next call on this context. */
const char* lmb_last_error(const lmb_context* context);
const char* lmb_version(void);

/* ---- Device ---- */

/* Switches on the features that Lambent needs, and leaves the others as they are. */
void lmb_enable_features(VkPhysicalDeviceFeatures* core, VkPhysicalDeviceVulkan12Features* vulkan12);

typedef struct lmb_device_desc {
    size_t struct_size;
    PFN_vkGetInstanceProcAddr get_instance_proc_addr;
    VkInstance instance; /* Vulkan 1.2 or later */
    VkPhysicalDevice physical_device;
    VkDevice device;
    uint32_t queue_family;     /* with compute support; every frame is submitted, in order, to one of its queues */
    uint32_t frames_in_flight; /* N, 1 to 8: frame k is recorded only once frame k - N has finished on the GPU */
    const char* pipeline_cache_path; /* UTF-8; read here, written when the context is destroyed. May be null */
} lmb_device_desc;

lmb_result lmb_attach_device(lmb_context* context, const lmb_device_desc* desc);

/* ---- Options ---- */

typedef enum lmb_option_type {
    LMB_OPTION_BOOL,
    LMB_OPTION_INT,
    LMB_OPTION_FLOAT,
    LMB_OPTION_CHOICE,
    LMB_OPTION_TEXT /* one whose name the host has made up (see toon.h); it is listed only while it is not empty */
} lmb_option_type;

/* Values are text, spelt as lmb_set_option takes them. The strings last until the option is next set. */
typedef struct lmb_option_info {
    size_t struct_size;
    const char* name;
    const char* help;
    lmb_option_type type;
    const char* value;
    const char* default_value;
    double min, max;            /* of a number, both included */
    const char* const* choices; /* of a choice */
    uint32_t choice_count;
    uint32_t cosmetic; /* nonzero if it changes how light is shown, so that setting it keeps the lighting */
} lmb_option_info;

uint32_t lmb_option_count(const lmb_context* context);
lmb_result lmb_get_option(lmb_context* context, uint32_t index, lmb_option_info* info);
lmb_result lmb_set_option(lmb_context* context, const char* name, const char* value);
/* "low", "default", "high" or "classic". Sets every option that any preset sets, and leaves the rest. */
lmb_result lmb_apply_preset(lmb_context* context, const char* name);

/* ---- Scene ---- */

/* Edits take effect in the next recorded frame, and the lighting follows them without starting afresh, unless every
 * earlier instance has been removed. An edit that is refused changes nothing. */

/* Handles count from 1 within their kind, and are never used again; 0 is "none". */
typedef uint32_t lmb_texture;
typedef uint32_t lmb_material;
typedef uint32_t lmb_mesh;
typedef uint32_t lmb_instance;
typedef uint32_t lmb_light;

typedef enum lmb_wrap { LMB_WRAP_REPEAT, LMB_WRAP_CLAMP, LMB_WRAP_MIRROR } lmb_wrap;

typedef struct lmb_texture_desc {
    size_t struct_size;
    uint32_t width, height;
    const uint8_t* rgba; /* top row first, straight alpha; mip levels are made from it */
    uint32_t srgb;       /* nonzero for colour (base colour, emission), zero for data */
    uint32_t nearest;    /* nonzero to magnify without filtering */
    lmb_wrap wrap_u, wrap_v;
} lmb_texture_desc;

typedef struct lmb_texture_ref {
    lmb_texture texture;
    uint32_t uv_set;    /* 0 or 1 */
    float transform[6]; /* column-major 2x3 matrix applied to (u, v, 1); all zero means identity */
} lmb_texture_ref;

typedef enum lmb_alpha_mode { LMB_ALPHA_OPAQUE, LMB_ALPHA_MASK, LMB_ALPHA_BLEND } lmb_alpha_mode;

/* glTF's metallic-roughness material. Start from lmb_default_material. */
typedef struct lmb_material_desc {
    size_t struct_size;
    const char* name;    /* may be null */
    float base_color[4]; /* each 0 to 1, like the next three */
    float metallic;
    float roughness;
    float specular; /* KHR_materials_specular's factor: 0 makes a non-metal exactly Lambertian */
    float emission[3];
    float normal_scale;
    lmb_alpha_mode alpha_mode;
    float alpha_cutoff;
    uint32_t double_sided; /* if zero, the back is hidden from the camera and emits nothing; it still blocks light */
    lmb_texture_ref base_color_texture;
    lmb_texture_ref metallic_roughness_texture; /* roughness in green, metalness in blue */
    lmb_texture_ref normal_texture;
    lmb_texture_ref emission_texture;
    uint32_t unlit; /* if nonzero, the camera sees the base colour as radiance; all other rays see the material above */
    float transmission; /* KHR_materials_transmission's factor, 0 to 1: a thin wall that tints and does not refract */
    lmb_texture_ref transmission_texture; /* in red */
} lmb_material_desc;

/* What one morph target adds to each vertex, at a weight of 1. Each array is xyz, or null. */
typedef struct lmb_morph_target {
    const float* positions;
    const float* normals;
    const float* tangents;
} lmb_morph_target;

/* Triangles of one material, counter-clockwise from the front. Arrays are tightly packed. */
typedef struct lmb_mesh_part {
    size_t struct_size;
    lmb_material material; /* 0 for the default material */
    uint32_t vertex_count;
    uint32_t triangle_count;
    const uint32_t* indices;         /* 3 a triangle */
    const float* positions;          /* xyz */
    const float* normals;            /* xyz, or null for flat shading */
    const float* tangents;           /* xyzw as in glTF, or null to derive them from the UVs */
    const float* uvs[2];             /* uv, or null */
    const float* colors;             /* rgba that multiplies the base colour, or null */
    const uint16_t* joints[2];       /* each 4 indices a vertex, into lmb_set_joints' matrices; or null */
    const float* joint_weights[2];   /* for those; scaled to sum to 1. If all are 0 the vertex follows no joint */
    const lmb_morph_target* targets; /* a mesh's parts share one weight for each index */
    uint32_t target_count;
} lmb_mesh_part;

typedef struct lmb_mesh_desc {
    size_t struct_size;
    const char* name; /* may be null */
    const lmb_mesh_part* parts;
    uint32_t part_count;
} lmb_mesh_desc;

typedef enum lmb_light_type { LMB_LIGHT_POINT, LMB_LIGHT_SPOT, LMB_LIGHT_SUN } lmb_light_type;

typedef struct lmb_light_desc {
    size_t struct_size;
    lmb_light_type type;
    double position[3];
    float direction[3]; /* the way the light travels; any length but 0 */
    float intensity[3];
    float range;      /* metres at which a lamp has faded out, or 0 for never */
    float radius;     /* metres; a lamp with a radius casts soft shadows */
    float sun_angle;  /* angular diameter in radians, 0 to pi */
    float inner_cone; /* a spot's half-angles in radians: 0 <= inner <= outer <= pi / 2 */
    float outer_cone;
} lmb_light_desc;

typedef struct lmb_sky_desc {
    size_t struct_size;
    float radiance[3]; /* the uniform sky, or a factor on the panorama */
    uint32_t width, height;
    const float* panorama; /* equirectangular rgb, top row +Y, centre column -Z, +X to its right; or null */
} lmb_sky_desc;

/* glTF's defaults: white, fully metallic and rough, opaque, single-sided. */
lmb_material_desc lmb_default_material(void);

lmb_result lmb_add_texture(lmb_context* context, const lmb_texture_desc* desc, lmb_texture* texture);
lmb_result lmb_add_material(lmb_context* context, const lmb_material_desc* desc, lmb_material* material);
lmb_result lmb_set_material(lmb_context* context, lmb_material material, const lmb_material_desc* desc);
lmb_result lmb_add_mesh(lmb_context* context, const lmb_mesh_desc* desc, lmb_mesh* mesh);
/* A transform that flattens the mesh (determinant 0) hides the instance. */
lmb_result lmb_add_instance(lmb_context* context, lmb_mesh mesh, const double world_from_mesh[16],
                            lmb_instance* instance);
lmb_result lmb_move_instance(lmb_context* context, lmb_instance instance, const double world_from_mesh[16]);
/* Optional: keeps an instance out of the still geometry's tree, where its first move would leave empty boxes. */
lmb_result lmb_mark_moving(lmb_context* context, lmb_instance instance);
/* A vertex is morphed, then skinned, then placed by the instance's transform. `matrices` holds 16 floats for each
 * joint, from the mesh's bind pose to its posed shape, and must reach the last joint that has a weight. At first they
 * are the identity. */
lmb_result lmb_set_joints(lmb_context* context, lmb_instance instance, const float* matrices, uint32_t count);
/* One weight for each of the mesh's targets. At first they are 0. */
lmb_result lmb_set_morph_weights(lmb_context* context, lmb_instance instance, const float* weights, uint32_t count);
lmb_result lmb_remove_instance(lmb_context* context, lmb_instance instance);
lmb_result lmb_add_light(lmb_context* context, const lmb_light_desc* desc, lmb_light* light);
lmb_result lmb_set_light(lmb_context* context, lmb_light light, const lmb_light_desc* desc);
lmb_result lmb_remove_light(lmb_context* context, lmb_light light);
/* The sky is black until this is called. */
lmb_result lmb_set_sky(lmb_context* context, const lmb_sky_desc* desc);

/* ---- Frames ---- */

/* Looks down its own -Z with +Y up. The horizontal extent follows from the output's shape. */
typedef struct lmb_camera {
    double world_from_camera[16]; /* scale is ignored */
    float fov_y;                  /* radians; 0 for an orthographic camera */
    float half_height;            /* metres, for an orthographic camera */
    float near_clip;              /* metres; may be 0 */
    float far_clip;               /* metres, or 0 for none */
} lmb_camera;

/* The host's image, with VK_IMAGE_USAGE_STORAGE_BIT. Its format decides what is written:
 *   VK_FORMAT_R32G32B32A32_SFLOAT, VK_FORMAT_R16G16B16A16_SFLOAT   linear radiance, no exposure
 *   VK_FORMAT_R8G8B8A8_UNORM                                       exposed, tone-mapped sRGB
 * Lambent records the barriers at both ends. They cover level 0 of every layer, so the view is of level 0, and an image
 * whose other layers hold anything is not given as VK_IMAGE_LAYOUT_UNDEFINED. */
typedef struct lmb_image {
    VkImage image;
    VkImageView view;
    VkFormat format;
    VkExtent2D extent;
    VkImageLayout layout_before;
    VkImageLayout layout_after;
} lmb_image;

typedef struct lmb_frame {
    size_t struct_size;
    VkCommandBuffer commands; /* recording, outside any render pass. Compute bindings are not restored */
    lmb_camera camera;
    lmb_image output;
    float delta_time; /* seconds since the previous frame, above 0 */
    uint32_t still;   /* nonzero to work towards a settled picture by the quickest route: repeat the same frame until
                         lmb_still_progress is 1, and use only the last output */
} lmb_frame;

/* Records one frame, uploads included. Lambent never submits or waits; the host submits every recorded frame. */
lmb_result lmb_record_frame(lmb_context* context, const lmb_frame* frame);
/* From 0 to 1; exactly 1 once the latest recorded frame is the settled picture. */
float lmb_still_progress(const lmb_context* context);

/* ---- Ray queries ---- */

typedef struct lmb_ray {
    float origin[3]; /* relative to lmb_ray_batch.origin */
    float t_min;
    float direction[3];
    float t_max;
} lmb_ray;

typedef struct lmb_hit {
    float t;               /* negative on a miss */
    lmb_instance instance; /* 0 on a miss */
    uint32_t triangle;     /* within the mesh, counting through its parts */
    uint32_t front;        /* nonzero if the ray met the triangle's front */
} lmb_hit;

typedef struct lmb_ray_batch {
    size_t struct_size;
    VkCommandBuffer commands;
    VkBuffer rays; /* `count` lmb_ray, with VK_BUFFER_USAGE_STORAGE_BUFFER_BIT */
    VkBuffer hits; /* `count` lmb_hit, likewise */
    uint32_t count;
    double origin[3];      /* a point near the rays, in the world */
    uint32_t any_hit;      /* nonzero to stop at any hit rather than the closest */
    uint32_t ignore_alpha; /* nonzero to treat every triangle as opaque */
} lmb_ray_batch;

/* Traces a batch of rays, with barriers at both ends. It counts as a frame, with a pass named "scene/rays". */
lmb_result lmb_record_rays(lmb_context* context, const lmb_ray_batch* batch);

/* ---- Statistics ---- */

/* Passes that overlap on the GPU are timed together, and named "first + second". */
typedef struct lmb_pass_time {
    const char* name;
    float milliseconds;
} lmb_pass_time;

/* Times are GPU timestamps, and 0 where the queue has none. */
typedef struct lmb_frame_stats {
    size_t struct_size;
    uint64_t frame; /* counted from 0 */
    float frame_ms;
    float gi_ms; /* the passes that the method "none" does not run */
    uint64_t rays;
    uint64_t gpu_memory_bytes;
    uint64_t gi_memory_bytes;
    const lmb_pass_time* passes; /* each name once; valid until the next call on this context */
    uint32_t pass_count;
    /* What the surface cache and the method's pool of probes or surfels would hold, over the room that they have. Above
     * 1 the light gets coarser: raise the option cache.cells, field.probes or surfels.pool. */
    float cache_load;
    float pool_load;
} lmb_frame_stats;

/* Tells Lambent that the GPU has finished every recorded frame, which makes their statistics available at once. */
lmb_result lmb_frames_finished(lmb_context* context);
/* Takes the oldest finished frame's statistics (the latest 64 are kept). Returns 0 if there is none. */
int lmb_pop_frame_stats(lmb_context* context, lmb_frame_stats* stats);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming) */

#endif
