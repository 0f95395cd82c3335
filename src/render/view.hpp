#pragma once

#include <lambent/lambent.h>

#include "render/frame.h"

namespace lambent::render {

glm::dvec3 position_of(const lmb_camera& camera);

// `origin` is that of the kernels' world space.
View make_view(const lmb_camera& camera, uvec2 size, const glm::dvec3& origin);

bool operator==(const View& a, const View& b);

// Offsets within a pixel, any run of which covers it evenly. The first is the centre.
vec2 jitter(uint index);

}  // namespace lambent::render
