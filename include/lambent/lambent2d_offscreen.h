/* 2D lighting as pixels in and pixels out, for a host with no Vulkan code of its own. It opens the fastest device and
 * waits for each picture. Link lambent_host, which adds the Vulkan loader.
 *
 * LAMBENT_VALIDATE=1 in the environment opens that device under Vulkan's validation layer. Its messages then go to
 * standard error, and if there were any, the process ends with status 1 when it exits, whatever main returned.
 * Without that variable the library neither prints nor exits. */
#ifndef LAMBENT_LAMBENT2D_OFFSCREEN_H
#define LAMBENT_LAMBENT2D_OFFSCREEN_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this header is C. */
#include <lambent/lambent2d.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lmb2d_offscreen lmb2d_offscreen;

/* Null if memory ran out. The device is opened for the first picture. */
lmb2d_offscreen* lmb2d_create_offscreen(void);
void lmb2d_destroy_offscreen(lmb2d_offscreen* offscreen);
/* For the scene, the options, lmb2d_get_points and lmb2d_last_error. The offscreen owns it, and records its frames. */
lmb2d_context* lmb2d_offscreen_context(lmb2d_offscreen* offscreen);

typedef struct lmb2d_picture {
    size_t struct_size;
    uint32_t width, height;
    lmb2d_format format; /* LMB2D_FORMAT_SRGB8 is exposed and tone-mapped; LMB2D_FORMAT_FLOAT is linear */
    void* rgba;          /* receives the pixels, tightly packed, top row first */
    uint32_t still;      /* nonzero to solve until bounced light has settled, rather than once */

    /* As in lmb2d_frame. */
    double view[2];
    float delta_time;
    const float* points;
    uint32_t point_count;
} lmb2d_picture;

lmb_result lmb2d_render_picture(lmb2d_offscreen* offscreen, const lmb2d_picture* picture);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming) */

#endif
