#ifndef LAMBENT_GI_SURFACE_CACHE_PARAMS_H
#define LAMBENT_GI_SURFACE_CACHE_PARAMS_H

#include "scene/hit.h"

SHARED_BEGIN

const uint CACHE_MAX_SPLITS = 3u;     // two walls at a corner, and one to spare
const uint CACHE_SWEEP_FRAMES = 16u;  // the table is searched for dead cells once in this many frames

struct CacheParams {
    uint slots;     // a power of two
    uint capacity;  // of a list of requests
    uint walkers;   // the most that a frame should pass on to the next
    float cone;     // a cell's size over the length of the ray that reads it
    float detail;   // a cell's least size, over the picture's height at its distance
    float bounce_coarseness;
    float refresh;
    float continuation;
    float window;  // how many samples a cell averages
    uint in_step;  // whether a gather's requests are served in the same frame
};

// A plane through a cell, found by a short ray. Each side is a cell of its own.
struct CacheWall {
    uint normal;   // packed; 0 for no wall
    float offset;  // from the cell's centre, in cell sizes
};

// All zeros is an empty cell.
struct CacheCell {
    vec3 reflected;  // radiance that leaves the surface, without its emission
    float weight;    // samples behind that mean
    CacheWall wall;
    uint updated;           // the frame of the latest sample
    uint touched;           // the frame of the latest use
    vec3 incoming;          // indirect irradiance over pi
    uint newest;            // 1 + the index of the first of this frame's samples, until they are resolved; 0 for none
    uint first;             // that index, after
    uint clock;             // the history clock at its latest sample
    float incoming_weight;  // it is smoother than `reflected`, since mirrors show it
    uint samples;           // so far, each with a bounce ray that could have found a wall
};

// A point to be lit on behalf of its cell.
struct CacheRequest {
    Hit hit;
    vec3 position;
    uint normal;  // packed
    int level;    // the cell's size is 2^level m
    uint seed;
    uint depth;   // bounces between this point and the picture
    uvec2 guess;  // packed radiance: the incoming light where the ray began, for a cell that knows no better
};

// What direct.comp finds for a request.
struct CacheDirect {
    vec3 albedo;
    vec3 reflected;  // relay.comp replaces this with a gain
    uint rays;
};

// What chain.comp finds.
struct CacheBounce {
    uint cell;      // or NONE if the table had no room
    uint next;      // in its cell's chain, or NONE
    uint source;    // the lit cell that the ray met, or NONE
    vec3 incoming;  // radiance along one cosine-weighted ray; negative if that met an unlit cell
    CacheWall wall;
};

SHARED_END

#endif
