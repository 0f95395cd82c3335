/* Lighting an engine's own G-buffer, and light at any point. docs/embedding.md is the guide.
 *
 * The scene is described through lambent.h, whose conventions hold here too. The world may be of either handedness: the
 * front of a triangle is the side that cross(b - a, c - a) points to. */
#ifndef LAMBENT_EMBED_H
#define LAMBENT_EMBED_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this header is C. */
#include <lambent/lambent.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- G-buffer in, light out ---- */

/* What the matrices cannot tell. They do tell handedness, and whether a perspective depth is reversed or infinite. */
typedef enum lmb_convention {
    LMB_CLIP_Y_UP = 1 << 0,               /* +Y in clip space is the top row, as with a negative viewport height */
    LMB_CLIP_Z_SIGNED = 1 << 1,           /* Z runs from -1 to 1 as in OpenGL, and the image holds (Z + 1) / 2 */
    LMB_DEPTH_REVERSED = 1 << 2,          /* near is 1 and far 0; only an orthographic camera needs to say so */
    LMB_DEPTH_LINEAR = 1 << 3,            /* metres along the view axis, and 0 or infinity on the sky */
    LMB_NORMALS_VIEW_SPACE = 1 << 4,      /* else they are in the world's */
    LMB_NORMALS_OCTAHEDRAL = 1 << 5,      /* in RG, with +Z at the centre (Cigolle et al. 2014); else XYZ in RGB */
    LMB_NORMALS_UNSIGNED = 1 << 6,        /* each value v is stored as (v + 1) / 2 */
    LMB_MOTION_JITTERED = 1 << 7,         /* it includes the change in jitter */
    LMB_ROUGHNESS_AS_SMOOTHNESS = 1 << 8, /* 1 - roughness is stored */
    LMB_ROUGHNESS_SQUARED = 1 << 9        /* GGX's alpha is stored */
} lmb_convention;

/* One channel of an image, from 0 for red to 3 for alpha. */
typedef struct lmb_channel {
    lmb_image image;
    uint32_t index;
} lmb_channel;

/* An lmb_image whose `image` is null is not used. The others are of one extent, with one sample a pixel and the top row
 * first, and each view is 2D and shows mip level 0. One image may serve as several inputs. */
typedef struct lmb_gbuffer_frame {
    size_t struct_size;
    VkCommandBuffer commands; /* recording, outside any render pass. Compute bindings are not restored */
    float delta_time;         /* seconds since the previous frame, above 0 */
    uint32_t conventions;     /* lmb_convention bits */

    double view_from_world[16];
    double clip_from_view[16]; /* perspective or orthographic; it may be off-centre, or have an oblique near plane */
    float jitter[2];           /* pixels by which the picture was then moved right and down; each -1 to 1 */
    VkExtent2D viewport;       /* for dynamic resolution: the top left part of the images that was drawn. 0x0 for all */
    float pre_exposure;        /* a factor that `emission` has, and that every float output gets. 0 means 1 */

    /* Inputs, with VK_IMAGE_USAGE_SAMPLED_BIT and an uncompressed format that samples as floats. */
    lmb_image depth;   /* required. A depth format, or red. The sky is at the far plane */
    lmb_image normals; /* required. On the side of the surface that the camera sees; any length */
    lmb_image motion;  /* without it, only the camera is taken to move */
    /* Times `motion`: pixels right and down to where the surface was in the last frame, and metres by which it was
     * deeper. Set the third to 0 if the image does not hold that. */
    float motion_scale[3];
    lmb_channel roughness; /* glTF's. Without it, surfaces are Lambertian */
    lmb_channel metalness; /* else 0 */
    lmb_channel specular;  /* KHR_materials_specular's factor; else 1 */
    lmb_channel rim;       /* toon.h's lmb_pack_rim, over 255; else there is no rim light */
    lmb_image base_color;  /* else white */
    lmb_image emission;    /* radiance; else 0 */

    /* Outputs, with VK_IMAGE_USAGE_STORAGE_BIT. They are undefined outside the viewport. All but `picture` are 0 on the
     * sky, and in R32G32B32A32_SFLOAT, R16G16B16A16_SFLOAT or B10G11R11_UFLOAT_PACK32.
     *
     * The first two hold all light but that straight from an lmb_light, which the host shades itself: the sky's, that
     * of emissive surfaces, and every bounce. */
    lmb_image irradiance;  /* times diffuse albedo / pi, it is radiance */
    lmb_image reflections; /* mean radiance over the specular lobe, to be multiplied by the lobe's albedo */
    lmb_image rim_light;   /* radiance to add: the toon rim from suns and lamps, by the options toon.rim.* */
    /* The whole lit picture, as lmb_frame.output has it, with the debugger's views and overlay. It is averaged over
     * frames, so jitter anti-aliases it. */
    lmb_image picture;
} lmb_gbuffer_frame;

/* Like lmb_record_frame, with the host's G-buffer in place of camera rays. */
lmb_result lmb_record_gbuffer_frame(lmb_context* context, const lmb_gbuffer_frame* frame);

/* Says that the next frame, of either kind, does not continue the last. Nothing is reprojected, exposure adapts at
 * once, and the light settles as quickly as in a new scene. */
lmb_result lmb_cut_camera(lmb_context* context);

/* ---- Light at any point ----
 *
 * While the option `volume.enabled` is true, frames of either kind keep a volume of probes about the camera. It holds
 * the same light as the output `irradiance`, more coarsely, and with no pre-exposure. */

/* The storage buffer that light_volume.glsl declares, for commands that follow the latest frame and precede the next.
 * Ask after every frame: it changes when the lighting starts afresh. */
lmb_result lmb_get_light_volume(lmb_context* context, VkDescriptorBufferInfo* volume);

typedef struct lmb_point {
    float position[3]; /* relative to lmb_point_batch.origin */
    float normal[3];   /* any length; zero for the mean over all normals */
} lmb_point;

typedef struct lmb_point_light {
    float irradiance[3];
    float coverage; /* 1 where probes see the point; 0 where none does, as inside a wall */
} lmb_point_light;

typedef struct lmb_point_batch {
    size_t struct_size;
    VkBuffer points; /* `count` lmb_point, with VK_BUFFER_USAGE_STORAGE_BUFFER_BIT */
    VkBuffer light;  /* `count` lmb_point_light, likewise */
    uint32_t count;
    double origin[3]; /* a point near them, in the world */
} lmb_point_batch;

/* Has the next lmb_record_frame or lmb_record_gbuffer_frame read the points and write their light. A frame may serve
 * several batches. `origin` is in the world's coordinates as that frame has them. */
lmb_result lmb_light_points(lmb_context* context, const lmb_point_batch* batch);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming) */

#endif
