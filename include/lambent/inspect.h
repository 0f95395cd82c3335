/* Asking Lambent why a pixel has its light. Reports are read back from the GPU, so each describes a frame that has
 * finished: the latest one after lmb_frames_finished, else one a few frames old.
 *
 * What is drawn over the picture is set by the options `debug.*`, and the other views by the option `aov`. */
#ifndef LAMBENT_INSPECT_H
#define LAMBENT_INSPECT_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this header is C. */
#include <lambent/lambent.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum lmb_verdict {
    LMB_VERDICT_SOUND,
    LMB_VERDICT_SKY,            /* there is no surface */
    LMB_VERDICT_LEAK,           /* much of the light comes from probes behind geometry */
    LMB_VERDICT_HOLE,           /* no probe serves the point */
    LMB_VERDICT_BURIED,         /* a probe inside geometry darkens it */
    LMB_VERDICT_SELF_OCCLUSION, /* probes in plain sight are taken to be hidden */
    LMB_VERDICT_DOMINATED,      /* one far probe has nearly all the weight */
    LMB_VERDICT_UNSETTLED       /* its probes have too few rays as yet */
} lmb_verdict;

/* "sound", "sky", "leak", "hole", "buried", "self-occlusion", "dominated" or "unsettled". */
const char* lmb_verdict_name(lmb_verdict verdict);

/* Reports call an instance by its mesh's name, unless it is given one here. */
lmb_result lmb_name_instance(lmb_context* context, lmb_instance instance, const char* name);

/* ---- One pixel ---- */

/* A corner of the pixel's cell. A corner with two probes has two entries; so has a point between two clipmaps. */
typedef struct lmb_probe_report {
    int32_t index; /* in the field's atlases, or -1 */
    uint32_t clipmap;
    uint32_t corner;
    uint32_t allocated; /* if zero, only `position` (the grid's vertex) and `trilinear` mean anything */
    double position[3];
    /* The factors of its weight. */
    float validity, trilinear, wrap, chebyshev, confidence;
    float weight; /* normalised over all entries */
    float irradiance[3];
    uint32_t visible;     /* by a real ray from the surface */
    lmb_instance blocker; /* what that ray met, or 0 */
    const char* blocker_name;
    uint32_t buried; /* whether the probe is inside closed geometry */
    uint32_t rays;   /* behind its light now */
    uint32_t age;    /* frames since it was placed */
    float blend;     /* the share of its latest update */
    float variance;  /* of its irradiance's luminance, about its own normal */
    float lag;       /* how far its neighbourhood is below (+) or above (-) the recent light, as a fraction */
} lmb_probe_report;

/* Pointers last until the next call on this context. */
typedef struct lmb_pixel_report {
    size_t struct_size;
    uint32_t x, y;
    const char* method;
    lmb_verdict verdict;
    const char* explanation; /* the verdict in a sentence or two, with the option that would help */
    const char* table;       /* this whole report as lines of text, for a fixed-width font */

    lmb_instance instance; /* 0 on the sky, where nothing below is set */
    const char* mesh_name;
    double position[3];
    float normal[3];
    float irradiance[3];        /* indirect, as the pixel was shaded with */
    float traced_irradiance[3]; /* the same by the path tracer */
    float traced_error;         /* the standard error of that value's luminance */
    uint32_t traced_paths;      /* 0 until the pixel, the camera and the scene have held still for a frame */

    /* For the method "field". The irradiance is the sum of weight * irradiance over the probes; with `sqrt_blending`
     * it is the square of the sum of weight * sqrt(irradiance). */
    double sample_position[3];
    uint32_t clipmap;
    float total_weight; /* before normalising */
    uint32_t miss;
    uint32_t sqrt_blending;
    const lmb_probe_report* probes;
    uint32_t probe_count;
} lmb_pixel_report;

/* Has every later frame record this pixel, counted from the top left; a negative x stops that. The pixel is then not
 * jittered and has a lookup of its own, so that its report holds still. A pixel outside the frame gets no report.
 * With no pixel set, the option `debug.pixel` inspects the centre. */
lmb_result lmb_inspect_pixel(lmb_context* context, int32_t x, int32_t y);
/* Returns 0 if no finished frame has a report. */
int lmb_get_pixel_report(lmb_context* context, lmb_pixel_report* report);

/* ---- Every pixel ---- */

/* The pixels that leak through one instance, or the holes on one. */
typedef struct lmb_finding {
    lmb_verdict verdict; /* a leak or a hole */
    lmb_instance instance;
    const char* mesh_name;
    float fraction; /* of the picture's pixels */
    uint32_t x, y;  /* the worst of them */
} lmb_finding;

/* Pointers last until the next call on this context. */
typedef struct lmb_audit_report {
    size_t struct_size;
    float leak_fraction; /* of the picture's pixels */
    float miss_fraction;
    const lmb_finding* findings; /* leaks by the light that they let in, then holes by size */
    uint32_t finding_count;
} lmb_audit_report;

/* Has the next frame judge every pixel. It needs the option `aov` to be "audit", which shows the verdicts as colours.
 */
lmb_result lmb_request_audit(lmb_context* context);
/* Returns 0 until that frame has finished. */
int lmb_get_audit_report(lmb_context* context, lmb_audit_report* report);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming) */

#endif
