#pragma once

#include <optional>
#include <tuple>

#include "render/toon/character_probes.hpp"
#include "render/toon/looks.hpp"
#include "render/toon/rim_options.hpp"
#include "render/toon/tables.hpp"

namespace lambent::render {

// Toon shading: its tables, and its passes in the order that they run. See README.md.
class Toon {
public:
    explicit Toon(Options& options);

    // Follows the scene and the options, and says what that means for the scene's light. Unless `shown`, every material
    // is ordinary in this frame.
    scene::Change update(gpu::Graph& graph, const scene::Scene& scene, bool shown);
    // Whether that update changed the look of any toon pixel.
    bool restyled() const { return restyled_; }
    bool active() const { return held_.tables.flags != 0; }

    // Starts a frame, and adds what bindings.glsl and hand_over.glsl declare.
    void begin(gpu::Graph& graph, uvec2 size, gpu::Bundle& inputs);
    // Just before the camera rays, which its own overlap. `bounces` is false for direct light alone.
    void prepare(const FrameContext& context, const scene::Scene& scene, bool bounces);
    // Draws over `color`. `irradiance` is the gather's, and `matte` the film's; either may be null. A `still` has
    // time for a shadow ray in every pixel.
    void draw(const FrameContext& context, const gpu::Image& irradiance, const gpu::Image& color,
              const gpu::Image& matte, bool still);
    void release();

    const ToonLooks& looks() const { return looks_; }
    RimSettings rim() const { return rim_.settings(); }

private:
    struct Held {
        std::tuple<uint64_t, uint64_t, uint64_t, uint64_t, uint64_t, uint64_t, bool> revisions;
        ToonTables tables;
        std::vector<std::byte> style;  // all that decides the look, to tell when it changes
        double time_s = 0.0;
        gpu::Buffer materials;
        gpu::Buffer lambertians;
        gpu::Buffer instances;
        gpu::Buffer heads;
        gpu::Buffer hull_spans;
        gpu::Buffer hulls;
        gpu::Buffer hull_tiles;
        HullParams hull_params{};
        gpu::Image shadow_blocks;
        gpu::Buffer record;
        // A pixel each; or a single one, for render/camera to bind, while no material is toon.
        gpu::Image pixels;
        gpu::Image outlines;
        gpu::Buffer work;
    };

    scene::Change rebuild(gpu::Graph& graph, const scene::Scene& scene, bool shown);
    ToonShadowParams trace_shadows(const FrameContext& context, bool still);
    void push_hulls(const FrameContext& context) const;

    const Options& options_;
    ToonLooks looks_;
    RimOptions rim_;
    CharacterProbes probes_;
    Option<float> outline_scale_;
    Option<float> self_shadow_bias_m_;
    Option<uint> shadow_rows_;
    bool restyled_ = false;
    bool bounces_ = false;
    Held held_;
};

}  // namespace lambent::render
