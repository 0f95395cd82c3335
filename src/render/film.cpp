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

gpu::History blank_history(const FrameContext& context) {
    const gpu::ImageDesc shape{VK_FORMAT_R32G32B32A32_SFLOAT, context.frame.size};
    return {context.graph.image(shape), context.graph.image(shape)};
}

}  // namespace

Film::Film(Options& options)
    : display_(options),
      transparent_(options.add<bool>({.name = "film.transparent",
                                      .initial = false,
                                      .cosmetic = true,
                                      .help = "Leave the sky out of the picture, and write alpha. It still lights the "
                                              "scene."})) {}

void Film::disturb() {
    frames_ = std::min(frames_, moving_frames);
    wary_frames_ = wary_for_frames;
}

void Film::release() {
    pictures_ = mattes_ = {};
    matte_.reset();
    display_.release();
}

const gpu::Image& Film::cut_out_sky(const FrameContext& context, const gpu::Image& color, bool cut) {
    if (!cut) {
        if (matte_) restart();
        mattes_ = {};
        return matte_ = nullptr;
    }
    if (!matte_ || matte_->shape.size != context.frame.size) {
        matte_ = context.graph.image({radiance_format, context.frame.size});
        mattes_ = blank_history(context);
        restart();
    }
    context.graph.compute("render/matte")
        .use(context.inputs)
        .write("out_color", color)
        .write("out_matte", matte_)
        .dispatch(context.frame.size);
    return matte_;
}

void Film::accumulate(const FrameContext& context, const gpu::Image& color, Average average) {
    if (!pictures_.current || pictures_.current->shape.size != context.frame.size) {
        pictures_ = blank_history(context);
        restart();
    }
    if (frames_ == 0 || average == Average::all) wary_frames_ = 0;
    const float blend = average == Average::all ? 1.0f / static_cast<float>(frames_ + 1)
                                                : 3.0f / static_cast<float>(std::min(frames_, resting_frames) + 3);
    const auto add = [&](const gpu::Image& frame, gpu::History& history) {
        history.advance();
        context.graph.compute("render/accumulate")
            .use(context.inputs)
            .read("color", frame)
            .read("last_picture", history.previous)
            .write("out_picture", history.current)
            .params(AccumulateParams{blend, wary_frames_ > 0})
            .dispatch(context.frame.size);
    };
    add(color, pictures_);
    if (matte_) add(matte_, mattes_);
    ++frames_;
    if (wary_frames_ > 0) --wary_frames_;
}

const gpu::Buffer& Film::meter(const FrameContext& context, float delta_s) {
    const gpu::Bundle toon{
        {{"toon_pixels", context.input("toon_pixels")}, {"toon_instances", context.input("toon_instances")}},
        {{"HAS_TOON", context.inputs.constant("HAS_TOON")}}};
    // A young picture is still filling with light, which is no change for the eye to follow slowly.
    return display_.meter(context.graph, pictures_.current, frames_ < moving_frames ? INFINITY : delta_s, toon);
}

}  // namespace lambent::render
