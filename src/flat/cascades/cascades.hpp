#pragma once

#include <vector>

#include "core/options.hpp"
#include "flat/cascades/params.h"
#include "flat/solver.hpp"

namespace lambent::flat {

struct CascadesOptions {
    using enum Preset;

    Options& all;

    Option<int> spacing_px = all.add<int>({.name = "cascades.spacing",
                                           .initial = 2,
                                           .range = {1, 16},
                                           .presets = {{low, 4}, {high, 1}},
                                           .help = "Pixels between the probes of level 0. Each level doubles it."});
    Option<int> rays_log2 = all.add<int>({.name = "cascades.rays",
                                          .initial = 1,
                                          .choices = {"4", "8", "16", "32"},
                                          .presets = {{low, 0}, {classic, 0}},
                                          .help = "Rays of a probe of level 0. Each level has four times as many."});
    Option<float> interval_px =
        all.add<float>({.name = "cascades.interval",
                        .initial = 2.0f,
                        .range = {0.5f, 64.0f},
                        .help = "The length in pixels of the rays of level 0. Each level's are four times as long."});
    Option<float> overlap = all.add<float>({.name = "cascades.overlap",
                                            .initial = 0.0f,
                                            .range = {0.0f, 2.0f},
                                            .presets = {{classic, 0.5f}},
                                            .help = "How far rays reach into the next level, in its probe spacings. It "
                                                    "hides gaps if there is no bilinear fix."});
    Option<bool> bilinear_fix =
        all.add<bool>({.name = "cascades.bilinear_fix",
                       .initial = true,
                       .presets = {{classic, false}},
                       .help = "Joins each ray to the four above it: no rings or leaks, for four times the rays."});
    Option<float> safety_margin_px =
        all.add<float>({.name = "cascades.safety_margin",
                        .initial = 2.0f,
                        .range = {1.5f, 16.0f},
                        .help = "Pixels taken off the distance field before a ray jumps by it."});
    Option<float> min_step_px = all.add<float>(
        {.name = "cascades.min_step",
         .initial = 1.0f,
         .range = {0.25f, 4096.0f},
         .help = "The shortest jump, in pixels. Nearer to a wall than that, a ray goes pixel by pixel."});
    Option<bool> pre_average = all.add<bool>(
        {.name = "cascades.pre_average",
         .initial = true,
         .help = "Stores the mean of four directions in their place: the same picture in a quarter of the memory."});
    Option<bool> double_buffer =
        all.add<bool>({.name = "cascades.double_buffer",
                       .initial = true,
                       .help = "Levels take turns in two buffers, rather than having one each."});
};

// Classic radiance cascades: see README.md.
class Cascades : public Solver {
public:
    explicit Cascades(Options& options) : options_{options} {}

    void solve(const FrameContext& context) override;
    void release() override { buffers_.clear(); }
    float smoothing() const override { return 0.0f; }

private:
    std::vector<CascadeParams> plan(const FrameContext& context) const;

    CascadesOptions options_;
    std::vector<gpu::Buffer> buffers_;
};

}  // namespace lambent::flat
