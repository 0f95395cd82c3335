#pragma once

#include "gpu/graph.hpp"
#include "render/frame.h"
#include "render/ray_counters.hpp"
#include "scene/gpu_scene.hpp"

namespace lambent::render {

// Packed radiance (radiance.glsl).
constexpr VkFormat radiance_format = VK_FORMAT_R32G32_UINT;

struct FrameContext {
    gpu::Graph& graph;
    const gpu::Bundle& inputs;        // the scene, and what frame.glsl and gbuffer.glsl declare
    const RayCounters& ray_counters;  // `inputs` has the first
    const Frame& frame;
    scene::Change change;
    uint aov;
    bool hurry;  // light is still spreading through a still: favour speed of change over smoothness
};

// A way of finding the light that `--method none` leaves out.
class Technique {
public:
    enum class Product {
        irradiance,  // indirect, for each pixel of the G-buffer
        picture      // one independent sample of the whole picture, with no G-buffer
    };

    virtual ~Technique() = default;
    virtual Product product() const = 0;
    // Fills `target`, an image of packed radiance.
    virtual void record(const FrameContext& context, const gpu::Image& target) = 0;
    // Forgets all light and frees its memory.
    virtual void reset() = 0;
};

}  // namespace lambent::render
