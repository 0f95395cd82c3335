#pragma once

#include "gpu/graph.hpp"
#include "render/host/host_frame.hpp"

namespace lambent::render {

// Lends the host's G-buffer to the kernels.
class HostImporter {
public:
    // Adds what decode.glsl declares.
    void begin(gpu::Graph& graph, const HostFrame& host, gpu::Bundle& inputs);
    void release() { block_.reset(); }

private:
    HostEncoding encoding(const HostFrame& host) const;

    gpu::Buffer block_;
    uvec2 last_viewport_{1};
    vec2 last_jitter_{0.0f};
};

}  // namespace lambent::render
