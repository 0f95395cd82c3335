// What every kernel may know of the frame.
#ifndef LAMBENT_RENDER_FRAME_H
#define LAMBENT_RENDER_FRAME_H

#include "gpu/shared.h"

SHARED_BEGIN

struct View {
    vec3 position;
    mat3 world_from_camera;  // orthonormal; it mirrors if the host's picture does
    vec2 half_extent;        // of the picture: in metres if orthographic, else at a depth of 1 m
    vec2 center;             // of the picture, likewise; 0 unless the frustum is off its axis
    uint orthographic;
    float near_clip;
    float far_clip;
};

struct Frame {
    View view;
    View previous_view;
    vec3 grid_origin;  // how far the origin of world space has moved since the lighting was last reset
    vec3 shift;        // what its latest move adds to a position that was kept from the last frame; mostly 0
    uvec2 size;
    vec2 jitter;      // where in its pixel each camera ray passes
    ivec2 inspected;  // a pixel, or -1. It is not jittered, unless `rasterised`
    uint rasterised;  // whether the G-buffer is the host's
    float depth_tolerance;
    uint index;         // since the lighting was last reset, from 1
    uint sample_index;  // for the pixels' sample sequences
    uint microseconds;  // it wraps
    uint continued;     // whether the last frame's pixels hold the same thing as this one's
    uint watchful;      // whether the scene changed so lately that light may be catching up
};

SHARED_END

#endif
