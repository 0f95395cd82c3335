#pragma once

#include <lambent/lambent.h>

#include <vector>

#include "scene/types.h"

namespace lambent::scene {

// A mesh's skin and morph targets.
struct Rigs {
    std::vector<VertexRig> vertices;
    std::vector<MorphDelta> deltas;

    // Adds a rig for each vertex, and returns how many joints they need.
    uint append(const lmb_mesh_part& part);
};

// The joint with the most weight over all of the part's vertices, or NONE.
uint main_joint(const lmb_mesh_part& part);

inline bool is_rigged(const lmb_mesh_part& part) {
    return part.joints[0] || part.joints[1] || part.target_count > 0;
}

}  // namespace lambent::scene
