// The octahedral map from directions to [-1, 1]^2 (Cigolle et al. 2014). +Z is at the centre.
#ifndef LAMBENT_GPU_OCTAHEDRAL_H
#define LAMBENT_GPU_OCTAHEDRAL_H

#include "gpu/shared.h"

SHARED_BEGIN

// Swaps the two hemispheres.
SHARED_FUNCTION vec2 fold_octahedral(vec2 p) {
    return (1.0f - abs(vec2(p.y, p.x))) * vec2(p.x >= 0.0f ? 1.0f : -1.0f, p.y >= 0.0f ? 1.0f : -1.0f);
}

// The direction need not be normalised.
SHARED_FUNCTION vec2 octahedral_from_direction(vec3 direction) {
    vec2 p = vec2(direction) / (dot(abs(direction), vec3(1.0f)) + 1e-30f);
    return direction.z >= 0.0f ? p : fold_octahedral(p);
}

SHARED_FUNCTION vec3 direction_from_octahedral(vec2 p) {
    float z = 1.0f - dot(abs(p), vec2(1.0f));
    return normalize(vec3(z >= 0.0f ? p : fold_octahedral(p), z));
}

SHARED_FUNCTION uint pack_direction(vec3 direction) {
    return packSnorm2x16(octahedral_from_direction(direction));
}

SHARED_END

#endif
