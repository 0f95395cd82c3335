#pragma once

#include <lambent/lambent.h>

#include "render/frame.h"

namespace lambent::render {

glm::dvec3 position_of(const lmb_camera& camera);

// `origin` is that of the kernels' world space.
View make_view(const lmb_camera& camera, uvec2 size, const glm::dvec3& origin);

// Tells a jump of the camera from smooth motion. It compares each step with the last, and so needs no scale.
class CutDetector {
public:
    // True for the frame of a jump, and the next.
    bool step(const View& before, const View& now);

private:
    float last_step_m_ = 0.0f;
    bool jumped_ = false;
};

bool operator==(const View& a, const View& b);

// Offsets within a pixel, any run of which covers it evenly. The first is the centre.
vec2 jitter(uint index);

}  // namespace lambent::render
