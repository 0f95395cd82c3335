#include "render/display.hpp"

#include <cmath>

#include "render/params.h"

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
                                        .help = "Seconds over which automatic exposure follows the picture."})) {}

const gpu::Buffer& Display::meter(gpu::Graph& graph, const gpu::Image& picture, float delta_s) {
    if (!exposure_) exposure_ = graph.buffer<Exposure>();
    graph.compute("render/meter")
        .read("picture", picture)
        .write("exposure", exposure_)
        .params(MeterParams{1.0f - std::exp(-delta_s / *adaptation_s_)})
        .dispatch(1);
    return exposure_;
}

void Display::present(gpu::Graph& graph, const gpu::Image& picture, const lmb_image& output,
                      const gpu::Bundle& constants) {
    graph.compute("render/present")
        .use(constants)
        .read("picture", picture)
        .read("exposure", exposure_)
        .write("out_image", graph.borrow(output))
        .params(PresentParams{.display = output.format == VK_FORMAT_R8G8B8A8_UNORM,
                              .limit = largest_value(output.format),
                              .auto_exposure = *auto_exposure_,
                              .gain = std::exp2(*compensation_)})
        .dispatch({output.extent.width, output.extent.height});
}

}  // namespace lambent::render
