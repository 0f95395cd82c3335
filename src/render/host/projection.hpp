#pragma once

#include <lambent/embed.h>

#include "render/frame.h"
#include "render/host/params.h"

namespace lambent::render {

// A host's matrices, as the camera and the depth that the kernels know.
//
// With dynamic resolution the frustum is widened to span the whole of the host's images, and what lies outside the
// viewport is taken for sky. So a new viewport is only a change of lens: nothing is reallocated, and history follows.
class HostProjection {
public:
    // Refuses matrices that are no camera's.
    HostProjection(const lmb_gbuffer_frame& frame, uvec2 viewport);

    const glm::dvec3& position() const { return position_; }
    // `origin` is that of the kernels' space.
    View view(const glm::dvec3& origin) const;
    const DepthDecoding& depth() const { return depth_; }
    // For normals.
    const mat3& world_from_view() const { return world_from_view_; }

private:
    glm::dvec3 position_{};
    View view_{};
    DepthDecoding depth_{};
    mat3 world_from_view_{};
};

}  // namespace lambent::render
