#pragma once

#include "core/options.hpp"
#include "render/toon/rim.h"

namespace lambent::render {

struct RimOptions {
    Options& all;
    Option<uint> mode = all.add<uint>({.name = "toon.rim.mode",
                                       .initial = RIM_DEPTH_TEST,
                                       .choices = {"depth", "fresnel"},
                                       .cosmetic = true,
                                       .help = "How a toon rim light is found: by a depth test towards each light, or "
                                               "from the angle between the normal and the view."});
    Option<float> max_width = all.add<float>({.name = "toon.rim.max_width",
                                              .initial = 1.0f,
                                              .range = {0.0f, 100.0f},
                                              .cosmetic = true,
                                              .help = "Scales every rim. At 1, a rimWidth of 1 is 3 cm wide."});
    Option<float> threshold = all.add<float>({.name = "toon.rim.threshold",
                                              .initial = 0.02f,
                                              .range = {0.0f, 100.0f},
                                              .cosmetic = true,
                                              .help = "Metres by which the depth must fall away for a rim to begin."});
    Option<float> fade = all.add<float>({.name = "toon.rim.fade",
                                         .initial = 0.1f,
                                         .range = {0.0f, 100.0f},
                                         .cosmetic = true,
                                         .help = "Metres beyond the threshold at which a rim has its full strength."});
    Option<float> fresnel_power = all.add<float>({.name = "toon.rim.fresnel_power",
                                                  .initial = 2.0f,
                                                  .range = {0.1f, 32.0f},
                                                  .cosmetic = true,
                                                  .help = "The exponent of the Fresnel rim. Higher is narrower."});
    Option<float> intensity = all.add<float>({.name = "toon.rim.intensity",
                                              .initial = 1.0f,
                                              .range = {0.0f, 100.0f},
                                              .cosmetic = true,
                                              .help = "Scales the light of every rim."});
    Option<float> saturation = all.add<float>({.name = "toon.rim.saturation",
                                               .initial = 1.0f,
                                               .range = {0.0f, 4.0f},
                                               .cosmetic = true,
                                               .help = "Scales the saturation of every rim. 0 is grey."});

    RimSettings settings() const {
        return {*mode, *max_width, *threshold, *fade, *fresnel_power, *intensity, *saturation};
    }
};

}  // namespace lambent::render
