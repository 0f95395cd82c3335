#ifndef LAMBENT_GI_GATHER_PARAMS_H
#define LAMBENT_GI_GATHER_PARAMS_H

#include "gpu/shared.h"

SHARED_BEGIN

const uint TEAM_THREADS = 8u;  // see team.glsl
const uint GROUP_TEAMS = LIST_GROUP / TEAM_THREADS;

// The picture in square blocks, with one pixel of each standing for it in this frame.
struct BlockLayout {
    uint side;
    uvec2 phase;
    float reach;  // how far off a pixel's plane a block's light still holds, over view_height_m
};

// What a probe or a surfel knows about the quality of its stored light.
struct Estimate {
    vec4 moments;       // of luminance L about its normal: the sums of w, w L, w^2 and w^2 L^2
    vec4 recent;        // the same over a few frames
    float lag;          // how far its neighbourhood's history is below (+) or above (-) the recent light, as a fraction
    float noise;        // its neighbourhood's deviation of one ray, over the mean
    float blend;        // the share of its latest update
    uint clock;         // the history clock at that update
    uint microseconds;  // likewise
    uint traced;        // rays so far
};

struct PacketBudget {
    uint rays;  // in a frame
    uint packet_rays;
    uint max_packets;
};

struct Packet {
    uint slot;
    uint first_ray;  // in its owner's sequence of directions
    uint traits;     // whatever else tracing must know of the owner
};

// One owner's packets in this frame.
struct PacketRun {
    uint slot;
    uint first;
    uint count;
};

const uint RAY_SKY = NONE - 1u;

struct GatherRay {
    uint direction;  // packed
    float weight;    // the wanted density of that direction, over the density that it was drawn with
    float distance_m;
    uint cell;  // in the surface cache; RAY_SKY; or NONE for a ray that does not count
};

// Sums over cosine-weighted rays of weight w and radiance L. They can be added and scaled.
struct HemisphereSums {
    vec4 light;   // w (L, 1)
    vec3 moment;  // w luminance(L) direction / cos
    vec3 spread;  // w direction / cos
    vec4 guide;   // w excess (direction, 1), where the excess is what L has over twice the usual
};

SHARED_END

#endif
