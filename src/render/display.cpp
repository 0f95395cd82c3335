#include "render/display.hpp"

#include <cmath>

namespace lambent::render {

Display::Display(Options& options)
    : auto_exposure_(options.add<bool>({.name = "exposure.auto",
                                        .initial = true,
                                        .cosmetic = true,
                                        .help = "Show the picture's typical luminance as middle grey."})),
      compensation_(options.add<float>({.name = "exposure.stops",
                                        .initial = 0.0f,
                                        .range = {-40.0f, 40.0f},
                                        .cosmetic = true,
                                        .help = "Brightens (+) or darkens (-) the displayed picture."})),
      adaptation_s_(options.add<float>({.name = "exposure.adaptation",
                                        .initial = 0.5f,
                                        .range = {0.0f, 60.0f},
                                        .cosmetic = true,
                                        .help = "Seconds over which automatic exposure follows the picture."})),
      toon_weight_(options.add<float>({.name = "exposure.toon",
                                       .initial = 0.7f,
                                       .range = {0.0f, 1.0f},
                                       .cosmetic = true,
                                       .help = "How far automatic exposure leans towards showing toon characters in "
                                               "their own colours, when they are in view."})),
      curve_(options.add<uint>({.name = "tonemap",
                                .initial = TONE_MAP_SOFT,
                                .choices = {"soft", "authored"},
                                .cosmetic = true,
                                .help = "How bright colours are brought to the screen: by a long shoulder, or with "
                                        "everything up to 1 left exactly as it is."})) {}

const gpu::Buffer& Display::exposure(gpu::Graph& graph) {
    if (!exposure_) graph.assign(exposure_, std::vector{Exposure{.gain = 1.0f}});
    return exposure_;
}

const gpu::Buffer& Display::meter(gpu::Graph& graph, const gpu::Image& picture, float delta_s,
                                  const gpu::Bundle& toon) {
    if (!no_toon_pixels_) no_toon_pixels_ = graph.image({VK_FORMAT_R32G32B32A32_UINT, uvec2(1)});
    graph.compute("render/meter")
        .use({{{"toon_pixels", no_toon_pixels_}, {"toon_instances", exposure(graph)}}})  // unread without `toon`
        .use(toon)
        .read("picture", picture)
        .write("exposure", exposure(graph))
        .params(MeterParams{1.0f - std::exp(-delta_s / *adaptation_s_), *auto_exposure_, std::exp2(*compensation_),
                            *toon_weight_, *curve_})
        .dispatch(1);
    return exposure_;
}

gpu::Image Display::present(gpu::Graph& graph, const gpu::Image& picture, const lmb_image& output, uint aov,
                            const gpu::Image& matte, float pre_exposure) {
    gpu::Image target = graph.borrow(output);
    graph.compute("render/present")
        .use({.constants = {{"SHOWN", aov}}})
        .read("picture", picture)
        .read("matte", matte ? matte : picture)
        .read("exposure", exposure_)
        .write("out_image", target)
        .params(PresentParams{.display = output.format == VK_FORMAT_R8G8B8A8_UNORM,
                              .has_matte = matte != nullptr,
                              .gain = pre_exposure,
                              .limit = largest_value(output.format)})
        .dispatch({output.extent.width, output.extent.height});
    return target;
}

}  // namespace lambent::render
