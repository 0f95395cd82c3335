/* What an engine needs beyond lambent.h: its own memory, buffers and images, removal, masks, a moving origin and
 * several views. docs/streaming.md explains them. */
#ifndef LAMBENT_RESOURCES_H
#define LAMBENT_RESOURCES_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this header is C. */
#include <lambent/lambent2d.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Device ---- */

typedef struct lmb_allocation_request {
    VkMemoryRequirements requirements;
    VkMemoryPropertyFlags required; /* if host-visible, the allocation must be mapped */
    VkMemoryPropertyFlags preferred;
    VkMemoryAllocateFlags flags; /* that the VkDeviceMemory must have been allocated with */
    uint32_t image;              /* nonzero for an image of optimal tiling, zero for a buffer */
} lmb_allocation_request;

typedef struct lmb_allocation {
    VkDeviceMemory memory;
    VkDeviceSize offset;
    void* mapped; /* its first byte */
    void* user;   /* the allocator's own */
} lmb_allocation;

/* Every field may be zero. Callbacks are called only within calls to Lambent, on the caller's thread. */
typedef struct lmb_device_extras {
    size_t struct_size;
    /* Nonzero if the device was created with shaderSampledImageArrayDynamicIndexing and
     * shaderSampledImageArrayNonUniformIndexing. lmb_add_image then makes no copy. */
    uint32_t descriptor_indexing;
    /* Nonzero if it was created with VK_KHR_ray_query, VK_KHR_acceleration_structure, and the features rayQuery,
     * accelerationStructure and bufferDeviceAddress. The option `tracer` may then be "ray_query". */
    uint32_t ray_query;
    /* Both or neither. They replace vkAllocateMemory and vkFreeMemory. */
    VkResult (*allocate)(void* user, const lmb_allocation_request* request, lmb_allocation* allocation);
    void (*release)(void* user, const lmb_allocation* allocation);
    void* user;
    const VkAllocationCallbacks* vulkan_callbacks; /* for every Vulkan object that Lambent creates */
} lmb_device_extras;

/* Call before lmb_attach_device. */
lmb_result lmb_set_device_extras(lmb_context* context, const lmb_device_extras* extras);
/* The most that the context and its views may hold, counted as lmb_frame_stats.gpu_memory_bytes; 0 for no limit. A
 * frame that needs more fails with LMB_ERROR_OUT_OF_MEMORY. Needs a device. */
lmb_result lmb_set_memory_budget(lmb_context* context, uint64_t bytes);
/* The same two, for lambent2d.h. */
lmb_result lmb2d_set_device_extras(lmb2d_context* context, const lmb_device_extras* extras);
lmb_result lmb2d_set_memory_budget(lmb2d_context* context, uint64_t bytes);

/* ---- Views ---- */

/* Makes a context that shares this one's device and scene, and starts with a copy of its options. It has its own
 * lighting, statistics and count of frames in flight. All that share a scene are used by one thread at a time, and
 * their frames are submitted in the order recorded. Destroy them, in any order, with lmb_destroy_context. */
lmb_result lmb_create_view(lmb_context* context, lmb_context** view);

/* ---- The host's buffers and images ---- */

/* An array in a buffer with VK_BUFFER_USAGE_TRANSFER_SRC_BIT. The next recorded frame copies it, after a barrier on all
 * earlier commands; once that frame has finished the buffer may go. Numbers that are not finite are read as 0. */
typedef struct lmb_stream {
    VkBuffer buffer;     /* null for none */
    VkDeviceSize offset; /* in bytes, like the stride; both are multiples of a component's size */
    uint32_t stride;     /* 0 for tightly packed */
    /* Indices: R16_UINT or R32_UINT. The rest: RG, RGB or RGBA of 32- or 16-bit SFLOAT or of 16- or 8-bit SNORM or
     * UNORM, or A2B10G10R10_SNORM_PACK32. A missing fourth component is 1. */
    VkFormat format;
} lmb_stream;

typedef struct lmb_vertex_streams {
    size_t struct_size;
    uint32_t count;
    lmb_stream positions;
    lmb_stream normals;  /* none for flat shading */
    lmb_stream tangents; /* as in lmb_mesh_part */
} lmb_vertex_streams;

typedef struct lmb_index_range {
    lmb_material material;
    uint32_t first_index;
    uint32_t triangle_count;
} lmb_index_range;

typedef struct lmb_device_mesh_desc {
    size_t struct_size;
    const char* name; /* may be null */
    lmb_vertex_streams vertices;
    lmb_stream uvs[2];
    lmb_stream colors;
    lmb_stream indices; /* none to take the vertices in order. A triangle with an index past them is left out */
    const lmb_index_range* parts;
    uint32_t part_count;
} lmb_device_mesh_desc;

/* A 2D view of a colour image with VK_IMAGE_USAGE_SAMPLED_BIT, in any format that can be filtered, compressed ones
 * included. Colour needs an sRGB or float format. It stays alive, and in `layout` during Lambent's frames, until the
 * texture has been removed and every frame recorded before that has finished. */
typedef struct lmb_image_texture_desc {
    size_t struct_size;
    VkImageView view;
    VkImageLayout layout; /* SHADER_READ_ONLY_OPTIMAL or GENERAL */
    VkExtent2D extent;    /* of the view's first level */
    uint32_t mip_levels;  /* in the view; no more are made */
    uint32_t srgb;        /* as in lmb_texture_desc, like the rest */
    uint32_t nearest;
    lmb_wrap wrap_u, wrap_v;
} lmb_image_texture_desc;

/* These need a device. */
lmb_result lmb_add_device_mesh(lmb_context* context, const lmb_device_mesh_desc* desc, lmb_mesh* mesh);
/* For a host that skins: replaces one instance's vertices, in its mesh's space, from the next frame on. There are as
 * many as the mesh has, counting through its parts that have triangles. The mesh must have no joints or morph targets.
 */
lmb_result lmb_set_vertices(lmb_context* context, lmb_instance instance, const lmb_vertex_streams* vertices);
lmb_result lmb_add_image(lmb_context* context, const lmb_image_texture_desc* desc, lmb_texture* texture);
/* Says that the image's contents have changed. */
lmb_result lmb_refresh_image(lmb_context* context, lmb_texture texture);

/* ---- Removal ---- */

/* Each is refused while something uses it: remove instances, then meshes, then materials, then textures. */
lmb_result lmb_remove_mesh(lmb_context* context, lmb_mesh mesh);
lmb_result lmb_remove_material(lmb_context* context, lmb_material material);
lmb_result lmb_remove_texture(lmb_context* context, lmb_texture texture);

/* ---- Masks and the origin ---- */

#define LMB_MASK_CAMERA 1u  /* Lambent's own camera rays see it */
#define LMB_MASK_SHADOWS 2u /* it blocks direct light */
#define LMB_MASK_GI 4u      /* it blocks and bounces indirect light, and shows in reflections */
#define LMB_MASK_ALL 7u     /* as a new instance has */

lmb_result lmb_set_instance_mask(lmb_context* context, lmb_instance instance, uint32_t mask);
/* The point at `origin` becomes (0, 0, 0) for all later calls. Nothing moves, and nothing needs to be sent again. */
lmb_result lmb_rebase_origin(lmb_context* context, const double origin[3]);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming) */

#endif
