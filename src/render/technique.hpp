#pragma once

#include "gpu/graph.hpp"
#include "render/frame.h"
#include "render/ray_counters.hpp"
#include "scene/gpu_scene.hpp"

namespace lambent::render {

// Packed radiance (radiance.glsl).
constexpr VkFormat radiance_format = VK_FORMAT_R32G32_UINT;

struct HostFrame;
class Inspector;
class Overlay;
class Reflector;

struct FrameContext {
    gpu::Graph& graph;
    const gpu::Bundle& inputs;        // the scene, and what frame.glsl and gbuffer.glsl declare
    const RayCounters& ray_counters;  // `inputs` has the first
    Overlay& overlay;
    Inspector& inspector;
    const Frame& frame;
    scene::Change change;
    uint aov;
    bool hurry;             // light is far from settled, and worth extra work to spread
    bool jumped;            // the camera has, and may see things from another side
    bool cut;               // much of the view may be new, as after a jump or a change of size
    const HostFrame* host;  // null unless the G-buffer is the host's
    Reflector* reflector;   // whose passes a gather should record among its own, or null

    // Reflector::step, if there is a reflector.
    void overlap_reflections() const;
    // One of `inputs`, which must have it.
    const std::shared_ptr<gpu::Resource>& input(std::string_view name) const {
        return std::ranges::find(inputs.resources, name, &gpu::Bundle::Entry::name)->resource;
    }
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
    virtual bool has_probes() const { return false; }
    // Fills `target`, an image of packed radiance.
    virtual void record(const FrameContext& context, const gpu::Image& target) = 0;
    // For the debugger, after `record`. The first replaces `target` with a view; the second records the inspected
    // pixel.
    virtual void draw_view(const FrameContext& /*context*/, const gpu::Image& /*target*/) {}
    virtual void explain(const FrameContext& /*context*/) {}
    virtual void draw_overlay(const FrameContext& /*context*/) {}
    // Forgets all light and frees its memory.
    virtual void reset() = 0;
};

// The technique that the others are compared with.
class Truth : public Technique {
public:
    // Writes one sample of the indirect irradiance at each toon pixel of the G-buffer, as a gather would.
    virtual void gather_toon(const FrameContext& context, const gpu::Image& target) = 0;
    // Fills `target` with one sample of each G-buffer pixel's irradiance, or of the mean radiance over its specular
    // lobe. It has all light but that straight from suns and lamps.
    virtual void sample_gbuffer(const FrameContext& context, bool lobe, const gpu::Image& target) = 0;
    // Writes batch number `batch` of TRACED_PATHS samples of the inspected pixel's indirect irradiance.
    virtual void sample_inspected(const FrameContext& context, uint batch, const gpu::Buffer& samples) = 0;
};

// What specular lobes see, once a gather has run.
class Reflector {
public:
    virtual ~Reflector() = default;
    // Just before the gather.
    virtual void prepare(const FrameContext& context) = 0;
    // Records the next pass, beside one of the gather's. The first is short, the second traces the rays, and the third
    // reads the cache.
    virtual void step(const FrameContext& context) = 0;
    // Records the passes that are left, and returns the image that reflected.glsl reads.
    virtual const gpu::Image& finish(const FrameContext& context) = 0;
    // Adds what transmissive surfaces reflect to the finished picture.
    virtual void add_panes(const FrameContext& context, const gpu::Image& irradiance, const gpu::Image& color) = 0;
    virtual void reset() = 0;
};

inline void FrameContext::overlap_reflections() const {
    if (reflector) reflector->step(*this);
}

// Light that is worked out in each frame, but not for its picture.
class SideWork {
public:
    virtual ~SideWork() = default;
    // `origin` is that of the kernels' space. `indirect` is false for direct light alone.
    virtual void record(const FrameContext& context, const glm::dvec3& origin, bool indirect) = 0;
};

struct Method {
    const char* name;
    Technique* technique;  // null for direct light alone
    Truth& truth;
    Reflector* reflector;  // null if reflections are off
    SideWork& side_work;
};

}  // namespace lambent::render
