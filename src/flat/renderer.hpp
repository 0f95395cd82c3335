#pragma once

#include "core/options.hpp"
#include "flat/cascades/cascades.hpp"
#include "flat/distance/distance_field.hpp"
#include "flat/holographic/holographic.hpp"
#include "flat/lamps/lamps.hpp"
#include "flat/queries.hpp"
#include "flat/scene.hpp"
#include "render/display.hpp"

namespace lambent::flat {

struct RendererOptions {
    enum class Method { holographic, cascades };

    Options& all;

    Option<Method> method = all.add<Method>(
        {.name = "method",
         .initial = Method::holographic,
         .choices = {"holographic", "cascades"},
         .help = "Holographic cascades keep hard shadows. Classic cascades blur them, and ignore fog and glass."});
    Option<uint32_t> aov = all.add<uint32_t>(
        {.name = "aov",
         .initial = SHOW_COLOR,
         .choices = {"color", "light", "direction", "distance", "cascade"},
         .cosmetic = true,
         .help =
             "What is shown: light and walls, light alone, where it comes from, the distance field, or one level."});
    Option<int> shown_level =
        all.add<int>({.name = "aov.level",
                      .initial = 1,
                      .range = {0, 12},
                      .cosmetic = true,
                      .help = "The level that the aov `cascade` shows, as a tile of probes for each direction."});
    Option<bool> bounce = all.add<bool>(
        {.name = "bounce", .initial = true, .help = "Walls and fog pass on the light that they receive."});
    Option<int> wall_depth_px =
        all.add<int>({.name = "wall_depth",
                      .initial = 4,
                      .range = {1, 64},
                      .cosmetic = true,
                      .help = "Pixels over which a wall's lit face fades into it, in the aov `color`."});
    Option<int> margin_px =
        all.add<int>({.name = "margin",
                      .initial = 128,
                      .range = {0, LMB2D_MAX_SIDE},
                      .help = "Pixels of the scene around the view that also cast light and shadow."});
};

// A 2D frame's passes, in order, and the images that they share.
class Renderer {
public:
    Renderer(Options& options, Scene& scene);

    // Refuses a frame before anything is recorded.
    void validate(const lmb2d_frame& frame) const;
    void record(gpu::Graph& graph, const lmb2d_frame& frame);
    // Frees everything on the GPU, and so forgets bounced light.
    void release();

    bool settled() const { return settled_revision_ == revision(); }
    const Queries& queries() const { return queries_; }

private:
    struct Resources {
        gpu::Buffer grid;
        gpu::Buffer unsettled;
        gpu::Image blank;  // for a layer or a distance field that there is not
        gpu::Image faces;
        gpu::Image media;
        gpu::Image gathered;
        gpu::Image gathered_at_faces;
        gpu::Image gathered_directions;
        gpu::Image light;
        gpu::Image picture;  // before exposure
    };

    // What a solve depends on, besides the revision and the host's own layers.
    struct Setting {
        ivec2 size, in_scene, in_world;
        uint show;
        bool directions;
        bool operator==(const Setting&) const = default;
    };

    bool holographic() const { return *options_.method == RendererOptions::Method::holographic; }
    uint64_t revision() const { return scene_.revision() + options_.all.lighting_revision(); }

    Grid place_grid(const lmb2d_frame& frame) const;
    void bind_layers(FrameContext& context, const lmb2d_frame& frame);
    void bind_grid(FrameContext& context, bool directions);
    bool rests(const lmb2d_frame& frame, const Setting& setting);
    void solve(FrameContext& context, const lmb2d_frame& frame);
    void finish(const FrameContext& context, float smoothing, bool still);
    void compose(const FrameContext& context, const lmb2d_frame& frame, uint show, const gpu::Image& target) const;

    RendererOptions options_;
    Scene& scene_;
    Holographic holographic_;
    Cascades cascades_;
    render::Display display_;
    DistanceField distance_field_;
    Lamps lamps_;
    Queries queries_;
    Resources gpu_;
    Grid last_grid_{};
    std::optional<uint64_t> settled_revision_;
    std::optional<Setting> setting_;  // of the latest frame, if it had none of the host's layers
    uint64_t settings_ = 0;           // counts its changes
    uint64_t settled_setting_ = 0;
};

}  // namespace lambent::flat
