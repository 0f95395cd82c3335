// What every kernel may know of the frame.
#ifndef LAMBENT_RENDER_FRAME_H
#define LAMBENT_RENDER_FRAME_H

#include "gpu/shared.h"

SHARED_BEGIN

struct View {
    vec3 position;
    mat3 world_from_camera;
    vec2 half_extent;  // of the picture: in metres if orthographic, else at a depth of 1 m
    uint orthographic;
    float near_clip;
    float far_clip;
};

// Ticks of the history clock in which old light fades by a factor of e.
const float CLOCK_TICKS = 65536.0f;

struct Frame {
    View view;
    View previous_view;
    uvec2 size;
    vec2 jitter;        // where in its pixel each camera ray passes
    ivec2 inspected;    // a pixel that is not jittered, or -1
    uint index;         // since the lighting was last reset, from 1
    uint sample_index;  // for the pixels' sample sequences
    uint clock;         // the history clock; it wraps
};

SHARED_END

#endif
