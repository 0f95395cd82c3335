#ifndef LAMBENT_SCENE_MOVING_PARAMS_H
#define LAMBENT_SCENE_MOVING_PARAMS_H

#include "scene/bvh.h"

SHARED_BEGIN

// An instance that is not part of the still geometry. The deformed come first (the host's skins last of them), then the
// rest of the flattened (whose triangles are copied into world space), then those that rays enter.
struct Mover {
    uint instance;
    uvec2 first;  // [BY_TRIANGLE] among the flattened triangles, [BY_VERTEX] among the deformed vertices
    uint first_mesh_vertex;
    uint first_rig;
    uint first_joint;
    uint first_weight;
    uint root;  // of its mesh's tree, if rays enter it
    vec3 lo;    // its mesh's box
    vec3 hi;
};
const int BY_TRIANGLE = 0;
const int BY_VERTEX = 1;

struct MoverParams {
    uint count;
    uvec2 movers;  // how many have flattened triangles, and how many deformed vertices
    uvec2 totals;  // of those triangles and vertices
    uint first_leaf;
};

struct DraftParams {
    uint first_triangle;
    uint count;
    uint first_leaf;
};

struct JointPose {
    mat4x3 now;
    mat4x3 before;
};

// For each node of the light tree.
struct LightRefit {
    uint instance;        // of a leaf whose emitter moves, or NONE
    float power_density;  // that leaf's power for each square metre
    uint arrivals;
};

SHARED_END

#endif
