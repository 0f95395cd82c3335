/* Toon shading: any material can take an anime look, and still sits in the scene's bounced light.
 *
 * The model is VRMC_materials_mtoon 1.0 with a depth-test rim light, face shadows and hair shadows; docs/toon.md gives
 * its equations. The material itself supplies base colour, alpha, normal map and emission, and to the rest of the scene
 * it is Lambertian with that base colour.
 *
 * Any field below can also be set by the option `toon.material.NAME.FIELD`, where NAME is a material's name, in which
 * `*` matches anything, and FIELD is as lmb_toon_fields spells it. An empty value removes the override. */
#ifndef LAMBENT_TOON_H
#define LAMBENT_TOON_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this header is C. */
#include <lambent/lambent.h>

#ifdef __cplusplus
extern "C" {
#endif

#define LMB_MAX_TOON_CHARACTERS 65535u

/* ---- Materials ---- */

typedef enum lmb_outline_mode {
    LMB_OUTLINE_NONE,
    LMB_OUTLINE_WORLD,  /* a hull; the width is in metres */
    LMB_OUTLINE_SCREEN, /* a hull; the width is a fraction of the picture's height */
    LMB_OUTLINE_EDGES   /* where the depth buffer bends or breaks, for meshes with split normals; width likewise */
} lmb_outline_mode;

/* Start from lmb_default_toon. lmb_toon_fields gives each field's range and meaning. */
typedef struct lmb_toon_desc {
    size_t struct_size;
    uint32_t enabled;
    uint32_t scenery;

    float shade_color[3];
    uint32_t shade_from_base;
    lmb_texture_ref shade_texture;
    float shading_shift;
    float shading_shift_scale;
    lmb_texture_ref shading_shift_texture;
    float shading_toony;
    lmb_texture_ref ramp_texture;
    float gi_equalization;
    float self_shadow;

    float rim_intensity;
    float rim_width;

    lmb_texture_ref face_shadow_texture;
    float face_forward[3];
    float face_up[3];
    uint32_t hair;
    float hair_shadow_width;

    float matcap_color[3];
    lmb_texture_ref matcap_texture;
    float parametric_rim_color[3];
    float parametric_rim_power;
    float parametric_rim_lift;
    lmb_texture_ref rim_multiply_texture;
    float rim_lighting_mix;

    int32_t outline_mode; /* an lmb_outline_mode */
    float outline_width;
    lmb_texture_ref outline_width_texture;
    int32_t outline_width_channel;
    float outline_color[3];
    float outline_lighting_mix;

    float uv_scroll_x;
    float uv_scroll_y;
    float uv_rotation;
    lmb_texture_ref uv_mask_texture;
    int32_t uv_mask_channel;

    uint32_t blend_writes_depth;
    int32_t queue_offset;
} lmb_toon_desc;

lmb_toon_desc lmb_default_toon(void);
/* A null `desc` takes the toon look away again. */
lmb_result lmb_set_toon(lmb_context* context, lmb_material material, const lmb_toon_desc* desc);
/* The look that the material is drawn with, after the options toon.*. `enabled` is 0 if it is not toon. */
lmb_result lmb_get_toon(lmb_context* context, lmb_material material, lmb_toon_desc* desc);
/* Fails, and names it, if an override matches no material. Once the scene has a material lmb_set_option checks that
 * too, so this is for overrides that were set before the scene was loaded. */
lmb_result lmb_check_toon_overrides(lmb_context* context);
/* The time that UV animation has reached, in seconds. At first it is 0. */
lmb_result lmb_set_toon_time(lmb_context* context, double seconds);

/* ---- Characters ---- */

/* Makes these instances one character, and takes them out of any other. A character's shadow on itself only moves its
 * ramp, and its bounced light is flattened as a whole. An instance that is in none is a character by itself if it has a
 * toon material that is not `scenery`. */
lmb_result lmb_set_character(lmb_context* context, const lmb_instance* instances, uint32_t count);

/* ---- The fields, for loaders and editors ---- */

typedef enum lmb_toon_field_type {
    LMB_TOON_BOOL,          /* uint32_t */
    LMB_TOON_INT,           /* int32_t */
    LMB_TOON_CHOICE,        /* int32_t, from 0 to `max` */
    LMB_TOON_FLOAT,         /* float */
    LMB_TOON_COLOR,         /* float[3], linear */
    LMB_TOON_DIRECTION,     /* float[3] */
    LMB_TOON_COLOR_TEXTURE, /* lmb_texture_ref to an sRGB texture */
    LMB_TOON_DATA_TEXTURE   /* lmb_texture_ref to a linear one */
} lmb_toon_field_type;

typedef struct lmb_toon_field {
    const char* name; /* as in the glTF extension LAMBENT_materials_toon */
    lmb_toon_field_type type;
    size_t offset; /* in lmb_toon_desc */
    float min, max;
    const char* help;
    const char* const* choices;
} lmb_toon_field;

const lmb_toon_field* lmb_toon_fields(uint32_t* count);

/* ---- A host's G-buffer ---- */

/* A rim's intensity and width, each from 0 to 1, as one byte: round(15 intensity) in the high four bits and
 * round(15 width) in the low four. Values outside that range are clamped. */
uint8_t lmb_pack_rim(float intensity, float width);

/* ---- The debugger ---- */

typedef enum lmb_toon_light_kind {
    LMB_TOON_SUN,
    LMB_TOON_LAMP,
    LMB_TOON_POOLED, /* the key of emitters, lesser lamps and the bright part of the sky */
    LMB_TOON_BOUNCED /* the key of bounced light */
} lmb_toon_light_kind;

/* "sun", "lamp", "pooled" or "bounced". */
const char* lmb_toon_light_name(lmb_toon_light_kind kind);

typedef struct lmb_toon_light_report {
    lmb_toon_light_kind kind;
    float direction[3]; /* towards it */
    float irradiance[3];
    float scene_visibility, self_visibility, hair_visibility;
    float ramp_position; /* the shade's edge is at 0 */
    float lit;           /* the base colour's share, after the shadows */
    uint32_t tapped;     /* whether the rim made a depth test */
    float tap[2];        /* in pixels from the top left */
    float tap_depth;     /* metres; 0 on the sky */
    float rim_fade;
    float diffuse[3]; /* radiance, like the next */
    float rim[3];
} lmb_toon_light_report;

/* Pointers last until the next call on this context. Off an outline, `radiance` is the sum of `ambient`, `added` and
 * each light's `diffuse` and `rim`. */
typedef struct lmb_toon_report {
    size_t struct_size;
    const char* material_name;
    uint32_t outline;
    uint32_t face; /* whether the ramp follows a face shadow texture */
    float depth;   /* metres */
    float alpha;
    float base_color[3];
    float shade_color[3];
    float ambient[3];
    float added[3]; /* emission, matcap and parametric rim */
    float radiance[3];
    const lmb_toon_light_report* lights;
    uint32_t light_count;
} lmb_toon_report;

/* For the pixel of lmb_get_pixel_report. Returns 0 if there is no report, or the pixel is not toon. */
int lmb_get_toon_report(lmb_context* context, lmb_toon_report* report);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming) */

#endif
