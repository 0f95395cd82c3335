/* Lambent in two dimensions: light from painted emitters, walls, fog and glass.
 *
 * Lengths are in pixels, with x to the right and y down; pixel (x, y) is the unit square from there. Colours are linear
 * Rec. 709. The light at a place is the mean radiance that arrives there from all directions, so inside a closed box
 * that emits L it is L.
 *
 * The conventions of lambent.h hold here too: struct_size, copies, threads, errors, and how a device is lent. */
#ifndef LAMBENT_LAMBENT2D_H
#define LAMBENT_LAMBENT2D_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this header is C. */
#include <lambent/lambent.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Limits. Input past one is refused with LMB_ERROR_INVALID. */
#define LMB2D_MAX_SIDE 4096u      /* of a scene or a view, and how far a lamp may lie outside the scene */
#define LMB2D_MAX_RADIANCE 1.0e6f /* also of a lamp's intensity and the sun's irradiance */
#define LMB2D_MAX_LAMPS 256u
#define LMB2D_MAX_POINTS 65536u

/* ---- Context: each call is like its namesake in lambent.h ---- */

typedef struct lmb2d_context lmb2d_context;

lmb2d_context* lmb2d_create_context(void);
void lmb2d_destroy_context(lmb2d_context* context);
const char* lmb2d_last_error(const lmb2d_context* context);
lmb_result lmb2d_attach_device(lmb2d_context* context, const lmb_device_desc* desc);

uint32_t lmb2d_option_count(const lmb2d_context* context);
lmb_result lmb2d_get_option(lmb2d_context* context, uint32_t index, lmb_option_info* info);
lmb_result lmb2d_set_option(lmb2d_context* context, const char* name, const char* value);
lmb_result lmb2d_apply_preset(lmb2d_context* context, const char* name);

lmb_result lmb2d_frames_finished(lmb2d_context* context);
int lmb2d_pop_frame_stats(lmb2d_context* context, lmb_frame_stats* stats);

/* ---- Scene ---- */

/* A scene is up to four RGBA images of one size, with straight alpha. One that is never given is all zero. */
typedef enum lmb2d_layer {
    /* Radiance, times alpha. A pixel that emits is solid, unless it holds fog or glass, which then glows. */
    LMB2D_LAYER_EMISSION,
    /* An alpha of a half or more is a wall, and RGB its albedo. */
    LMB2D_LAYER_SOLID,
    /* Alpha is the share of light that 16 pixels of it stop, and RGB the share of that which it scatters. */
    LMB2D_LAYER_FOG,
    /* RGB is what 16 pixels of it leave of white light, and alpha its concentration. */
    LMB2D_LAYER_GLASS,
    LMB2D_LAYER_COUNT
} lmb2d_layer;

typedef enum lmb2d_format {
    LMB2D_FORMAT_SRGB8, /* four bytes: sRGB colour, linear alpha */
    LMB2D_FORMAT_FLOAT  /* four floats, linear */
} lmb2d_format;

/* A rectangle of one layer. A layer keeps the format that it was first given in. */
typedef struct lmb2d_pixels {
    size_t struct_size;
    lmb2d_layer layer;
    lmb2d_format format;
    uint32_t x, y, width, height;
    const void* rgba; /* the rectangle's top left pixel */
    size_t row_bytes; /* from one row to the next, or 0 if they are tightly packed */
} lmb2d_pixels;

/* A point or cone light. At a distance r it adds intensity / (2 pi r) to the light. */
typedef struct lmb2d_lamp {
    float position[2];
    float intensity[3];
    float range;        /* at which it has faded out, or 0 for never */
    float direction[2]; /* the way a cone shines; zero for a point light */
    float inner_cone;   /* half-angles in radians: 0 <= inner <= outer <= pi */
    float outer_cone;
} lmb2d_lamp;

/* What a ray sees when it leaves the scene. */
typedef struct lmb2d_sky {
    size_t struct_size;
    float radiance[3];
    float sun_irradiance[3]; /* adds sun_irradiance / (2 pi) to the light in the open */
    float sun_direction[2];  /* the way its light travels; any length but 0, if there is a sun */
    float sun_angle;         /* angular diameter in radians, 0 to pi */
} lmb2d_sky;

/* Sets the size, empties every layer and forgets bounced light. Lamps and the sky stay. */
lmb_result lmb2d_new_scene(lmb2d_context* context, uint32_t width, uint32_t height);
/* The next frame uploads only the box around the rectangles that were set. */
lmb_result lmb2d_set_pixels(lmb2d_context* context, const lmb2d_pixels* pixels);
/* Replaces all the lamps. */
lmb_result lmb2d_set_lamps(lmb2d_context* context, const lmb2d_lamp* lamps, uint32_t count);
lmb_result lmb2d_set_sky(lmb2d_context* context, const lmb2d_sky* sky);

/* ---- Frames ---- */

/* An lmb_image whose `image` is null is not used. */
typedef struct lmb2d_frame {
    size_t struct_size;
    VkCommandBuffer commands; /* recording, outside any render pass. Compute bindings are not restored */
    float delta_time;         /* seconds since the previous frame, for automatic exposure; 0 adapts at once */

    /* The host's own images, in place of the pixels set for those layers: the scene's size, any format that samples as
     * floats, VK_IMAGE_USAGE_SAMPLED_BIT. Values out of range are clamped, and NaN is 0. */
    lmb_image layers[LMB2D_LAYER_COUNT];
    /* Where the scene's pixel (0, 0) lies in a larger world. A host that slides its layers over such a world says so
     * here, and the light stays fixed to the world. */
    int32_t world_origin[2];

    /* The view: one pixel for each of the scene's, in a format that lmb_image lists. Without it, the whole scene is lit
     * for the sake of `points`. */
    lmb_image output;
    double view[2]; /* the place in the scene of the output's top left corner; fractions count */
    /* Like `output`, in a float format. RG is the mean direction towards the light, weighted by luminance: of length 0
     * in even light, and 0.9 to 1 under a single light. Needs the method "holographic". */
    lmb_image directions;

    uint32_t still;      /* nonzero to find out whether the light has settled, for lmb2d_settled */
    const float* points; /* xy in the scene, for lmb2d_get_points */
    uint32_t point_count;
    uint32_t explain; /* nonzero to record the rays of one pixel, for lmb2d_get_rays */
    uint32_t explain_pixel[2];
} lmb2d_frame;

/* Records one whole solve, uploads included. Direct light has no history; bounced light gains a bounce each frame.
 * A `still` whose light has settled is only drawn, unless the frame has layers of its own, explains a pixel or
 * shows the aov "distance" or "cascade". */
lmb_result lmb2d_record_frame(lmb2d_context* context, const lmb2d_frame* frame);

/* The calls below tell of the latest finished frame: see frames_in_flight and lmb2d_frames_finished. */

/* Nonzero if it was a `still`, a further bounce would change nothing, and nothing has been set since. */
int lmb2d_settled(const lmb2d_context* context);

/* The light at the frame's points, as rgb: 0 in a wall, or beyond the view and its margin. Returns how many points
 * there were. The array is valid until the next call that records or finishes a frame. */
uint32_t lmb2d_get_points(const lmb2d_context* context, const float** rgb);

#define LMB2D_MAX_INTERVALS 16u

/* A stretch of a ray, as one level of the solver sees it. */
typedef struct lmb2d_interval {
    float start[2], end[2]; /* in the scene; `end` is where it would end if nothing blocked it */
    float radiance[3];      /* that it sends to its start */
    float transmittance[3];
    uint32_t level;
} lmb2d_interval;

typedef struct lmb2d_ray {
    float angle;       /* radians from +x towards +y */
    float radiance[3]; /* of its intervals joined, and of the sky beyond them */
    uint32_t interval_count;
    lmb2d_interval intervals[LMB2D_MAX_INTERVALS]; /* from the pixel outwards */
} lmb2d_ray;

/* Evenly spaced rays from the explained pixel, each along the nearest of the paths that the solver blends. The mean of
 * their radiance estimates the pixel's light, lamps apart. Returns how many there are; valid like lmb2d_get_points. */
uint32_t lmb2d_get_rays(const lmb2d_context* context, const lmb2d_ray** rays);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming) */

#endif
