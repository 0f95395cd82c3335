#pragma once

#include <array>
#include <vector>

#include "core/options.hpp"
#include "flat/holographic/params.h"
#include "flat/solver.hpp"

namespace lambent::flat {

struct HolographicOptions {
    Options& all;

    Option<float> smoothing = all.add<float>(
        {.name = "holographic.smoothing",
         .initial = 0.125f,
         .range = {0.0f, 0.2f},
         .help = "The share that a pixel takes from each neighbour, never through a wall. It evens shadows' edges."});
    Option<uint32_t> overlap_pixels =
        all.add<uint32_t>({.name = "holographic.overlap_pixels",
                           .initial = 2'500'000,
                           .range = {0, 100'000'000},
                           .help = "Up to four quadrants are solved at once while their pixels total less than this: "
                                   "faster, in more memory."});
};

// Holographic radiance cascades: see README.md.
class Holographic : public Solver {
public:
    explicit Holographic(Options& options) : options_{options} {}

    void solve(const FrameContext& context) override;
    void release() override;
    float smoothing() const override { return *options_.smoothing; }

private:
    // The buffers in which one quadrant at a time is solved.
    struct Lane {
        Quadrant quadrant{};
        int top = 0;                         // the highest level that has a column
        std::vector<gpu::Buffer> odd;        // the intervals of each level's odd columns
        std::array<gpu::Buffer, 2> scratch;  // levels take turns: even columns going up, fluence coming down

        void begin(const FrameContext& context, const Quadrant& next);
        // The intervals of the even columns of an odd level.
        const gpu::Buffer& even(int level) const { return scratch[level / 2 % 2]; }
    };

    void update_table(const FrameContext& context, int levels);
    gpu::Pass pass(const FrameContext& context, std::string_view kernel, const Lane& lane, int level) const;
    void build_intervals(const FrameContext& context, const Lane& lane, int level) const;
    void merge(const FrameContext& context, const Lane& lane, int level) const;
    // One quadrant, or two opposite ones.
    void resolve(const FrameContext& context, std::span<const Lane> lanes) const;
    void explain(const FrameContext& context, const Lane& lane) const;

    HolographicOptions options_;
    std::vector<Lane> lanes_;
    ivec2 size_{0};
    gpu::Buffer table_;
    FlatSky table_sky_{};
};

}  // namespace lambent::flat
