#pragma once

#include "render/host/projection.hpp"

namespace lambent::render {

// A host's request to light its G-buffer, once it has been checked.
struct HostFrame {
    explicit HostFrame(const lmb_gbuffer_frame& request);

    // The same request, as far as an lmb_frame can say it. Its output has a size even if there is no picture.
    lmb_frame plain() const;
    bool wants_picture() const { return desc.picture.image != VK_NULL_HANDLE; }
    bool wants_light() const { return desc.irradiance.image || desc.reflections.image; }

    const lmb_gbuffer_frame& desc;
    uvec2 viewport;
    vec2 jitter;
    float pre_exposure;
    HostProjection projection;
};

}  // namespace lambent::render
