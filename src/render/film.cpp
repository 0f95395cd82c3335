#include "render/film.hpp"

#include <cmath>

#include "render/params.h"

namespace lambent::render {
namespace {

// A frame's share of a `recent` average is 3 / (frames + 3): a tenth while things move.
constexpr uint32_t moving_frames = 27;
constexpr uint32_t resting_frames = 765;
// The history is checked for this long after a disturbance, while bounced light catches up.
constexpr uint32_t wary_for_frames = 60;

}  // namespace

Film::Film(Options& options)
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

void Film::disturb() {
    frames_ = std::min(frames_, moving_frames);
    wary_frames_ = wary_for_frames;
}

void Film::release() {
    pictures_ = {};
    exposure_.reset();
}

void Film::accumulate(const FrameContext& context, const gpu::Image& color, Average average) {
    if (!pictures_.current || pictures_.current->shape.size != context.frame.size) {
        const gpu::ImageDesc shape{VK_FORMAT_R32G32B32A32_SFLOAT, context.frame.size};
        pictures_ = {context.graph.image(shape), context.graph.image(shape)};
        restart();
    }
    if (frames_ == 0 || average == Average::all) wary_frames_ = 0;
    const float blend = average == Average::all ? 1.0f / static_cast<float>(frames_ + 1)
                                                : 3.0f / static_cast<float>(std::min(frames_, resting_frames) + 3);
    pictures_.advance();
    context.graph.compute("render/accumulate")
        .use(context.inputs)
        .read("color", color)
        .read("history", pictures_.previous)
        .write("out_picture", pictures_.current)
        .params(AccumulateParams{blend, wary_frames_ > 0})
        .dispatch(context.frame.size);
    ++frames_;
    if (wary_frames_ > 0) --wary_frames_;
}

const gpu::Buffer& Film::meter(const FrameContext& context, float delta_s) {
    if (!exposure_) exposure_ = context.graph.buffer<Exposure>();
    // A young picture is still filling with light, which is no change for the eye to follow slowly.
    const float blend = frames_ < moving_frames ? 1.0f : 1.0f - std::exp(-delta_s / *adaptation_s_);
    context.graph.compute("render/meter")
        .use(context.inputs)
        .read("picture", pictures_.current)
        .write("exposure", exposure_)
        .params(MeterParams{blend})
        .dispatch(1);
    return exposure_;
}

void Film::present(const FrameContext& context, const lmb_image& output) {
    constexpr float largest_half = 65504.0f;
    context.graph.compute("render/present")
        .use(context.inputs)
        .read("picture", pictures_.current)
        .read("exposure", exposure_)
        .write("out_image", context.graph.borrow(output))
        .params(PresentParams{
            .display = output.format == VK_FORMAT_R8G8B8A8_UNORM,
            .limit = output.format == VK_FORMAT_R16G16B16A16_SFLOAT ? largest_half : std::numeric_limits<float>::max(),
            .auto_exposure = *auto_exposure_,
            .gain = std::exp2(*compensation_)})
        .dispatch({output.extent.width, output.extent.height});
}

}  // namespace lambent::render
