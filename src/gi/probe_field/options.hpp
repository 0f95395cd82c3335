#pragma once

#include "core/options.hpp"

namespace lambent::gi {

// The `classic` values are those of Unreal Engine 5.8's irradiance field gather.
struct ProbeFieldOptions {
    enum class Bounce { paths, probes };
    using enum Preset;

    Options& all;

    Option<uint32_t> clipmaps = all.add<uint32_t>(
        {.name = "field.clipmaps",
         .initial = 32,
         .range = {1, 40},
         .presets = {{classic, 4}},
         .help = "Nested grids about the camera, each twice as wide as the last. Only cells in use cost anything."});
    Option<uint32_t> resolution = all.add<uint32_t>(
        {.name = "field.resolution",
         .initial = 48,
         .range = {8, 256},
         .presets = {{low, 32}, {high, 112}, {classic, 64}},
         .help = "Cells across a clipmap. Higher shows finer shadows, with fewer rays for each probe."});
    Option<float> extent_m = all.add<float>({.name = "field.extent",
                                             .initial = 0.004f,
                                             .range = {1e-4f, 1e5f},
                                             .presets = {{classic, 50.0f}},
                                             .help = "Metres across the finest clipmap."});
    Option<bool> follow_zoom = all.add<bool>(
        {.name = "field.follow_zoom",
         .initial = true,
         .presets = {{classic, false}},
         .help = "Widen the clipmaps for a view narrower than 60 degrees, and shrink them for a wider one."});
    Option<uint32_t> capacity = all.add<uint32_t>({.name = "field.probes",
                                                   .initial = 1u << 15,
                                                   .range = {1u << 10, 1u << 18},
                                                   .presets = {{low, 1u << 14}, {high, 1u << 18}, {classic, 1u << 17}},
                                                   .help = "Room for probes, rounded up to a power of two."});
    Option<uint32_t> downsample = all.add<uint32_t>(
        {.name = "field.downsample",
         .initial = 4,
         .range = {1, 4},
         .presets = {{high, 1}},
         .help = "Pixels along each side of a block that shares one lookup of the field; fewer in a small picture."});

    Option<uint32_t> rays = all.add<uint32_t>({.name = "field.rays",
                                               .initial = 3u << 14,
                                               .range = {1u << 10, 1u << 19},
                                               .presets = {{low, 1u << 15}, {high, 1u << 19}},
                                               .help = "Probe rays in a frame."});
    Option<uint32_t> packet_rays = all.add<uint32_t>({.name = "field.probe_rays",
                                                      .initial = 32,
                                                      .range = {16, 256},
                                                      .presets = {{classic, 256}},
                                                      .help = "The fewest rays in one update of a probe."});
    Option<Bounce> bounce = all.add<Bounce>(
        {.name = "field.bounce",
         .initial = Bounce::paths,
         .choices = {"paths", "probes"},
         .presets = {{classic, Bounce::probes}},
         .help = "Where a ray hit gets its own bounced light: a further ray into the surface cache, or more probes."});
    Option<uint32_t> irradiance_side =
        all.add<uint32_t>({.name = "field.irradiance_texels",
                           .initial = 5,
                           .range = {3, 17},
                           .presets = {{high, 7}, {classic, 6}},
                           .help = "Texels across a probe's irradiance map. An odd number puts one on its normal."});
    Option<uint32_t> occlusion_side = all.add<uint32_t>({.name = "field.occlusion_texels",
                                                         .initial = 7,
                                                         .range = {4, 32},
                                                         .presets = {{classic, 16}},
                                                         .help = "Texels across a probe's map of depth moments."});

    Option<float> smoothing = all.add<float>(
        {.name = "field.smoothing",
         .initial = 1.5f,
         .range = {0.0f, 10.0f},
         .presets = {{classic, 0.0f}},
         .help = "Neighbouring probes share their light if it differs by less than this many standard errors."});

    Option<bool> relocation =
        all.add<bool>({.name = "field.relocation",
                       .initial = true,
                       .presets = {{classic, false}},
                       .help = "Move each probe from its grid vertex to the surface that it lights."});
    Option<bool> adaptive_placement =
        all.add<bool>({.name = "field.adaptive_placement",
                       .initial = true,
                       .help = "Add a second probe at a vertex whose first cannot serve some surface."});
    Option<bool> links = all.add<bool>(
        {.name = "field.links",
         .initial = true,
         .presets = {{classic, false}},
         .help = "Check with real rays which probes a cell can see. Without this, light leaks through thin walls."});

    Option<float> occlusion_bias = all.add<float>({.name = "field.occlusion_bias",
                                                   .initial = 1.0f,
                                                   .range = {0.0f, 2.0f},
                                                   .presets = {{classic, 0.8f}},
                                                   .help = "A factor on both of the next two biases."});
    Option<float> normal_bias = all.add<float>(
        {.name = "field.normal_bias",
         .initial = 0.06f,
         .range = {0.0f, 0.5f},
         .presets = {{classic, 0.15f}},
         .help = "Cells by which a lookup, and a relocated probe, stand off a surface along its normal."});
    Option<float> view_bias = all.add<float>({.name = "field.view_bias",
                                              .initial = 0.0f,
                                              .range = {0.0f, 1.0f},
                                              .presets = {{classic, 0.6f}},
                                              .help = "Cells by which a lookup moves towards the camera."});
    Option<float> chebyshev_floor =
        all.add<float>({.name = "field.chebyshev_floor",
                        .initial = 0.001f,
                        .range = {0.0f, 1.0f},
                        .presets = {{classic, 0.05f}},
                        .help = "The least visibility that depth moments can give a probe."});
    Option<float> min_weight =
        all.add<float>({.name = "field.min_weight",
                        .initial = 0.0f,
                        .range = {0.0f, 1.0f},
                        .presets = {{classic, 1e-4f}},
                        .help = "The least weight of a valid probe. A total under 12 times this is a miss."});
    Option<float> crush = all.add<float>({.name = "field.crush",
                                          .initial = 0.0f,
                                          .range = {0.0f, 1.0f},
                                          .presets = {{classic, 0.2f}},
                                          .help = "Weights below this fall off as their cube."});
    Option<bool> squared_validity = all.add<bool>({.name = "field.squared_validity",
                                                   .initial = false,
                                                   .presets = {{classic, true}},
                                                   .help = "Square a probe's weight when its validity is applied."});
    Option<bool> sqrt_blending =
        all.add<bool>({.name = "field.sqrt_blending",
                       .initial = false,
                       .presets = {{classic, true}},
                       .help = "Interpolate square roots of irradiance, which hides leaks a little and loses energy."});
};

}  // namespace lambent::gi
