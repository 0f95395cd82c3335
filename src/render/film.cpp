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

void Film::disturb() {
    frames_ = std::min(frames_, moving_frames);
    wary_frames_ = wary_for_frames;
}

void Film::release() {
    pictures_ = {};
    display_.release();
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
        .read("last_picture", pictures_.previous)
        .write("out_picture", pictures_.current)
        .params(AccumulateParams{blend, wary_frames_ > 0})
        .dispatch(context.frame.size);
    ++frames_;
    if (wary_frames_ > 0) --wary_frames_;
}

const gpu::Buffer& Film::meter(const FrameContext& context, float delta_s) {
    // A young picture is still filling with light, which is no change for the eye to follow slowly.
    return display_.meter(context.graph, pictures_.current, frames_ < moving_frames ? INFINITY : delta_s);
}

}  // namespace lambent::render
