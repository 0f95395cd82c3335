// The C boundary of lambent2d.h.
#include <lambent/lambent2d.h>

#include "api/context2d.hpp"

using lambent::api::given;
using lambent::api::guarded;

lmb2d_context* lmb2d_create_context() try { return new lmb2d_context; } catch (const std::bad_alloc&) {
    return nullptr;
}

void lmb2d_destroy_context(lmb2d_context* context) {
    delete context;
}

const char* lmb2d_last_error(const lmb2d_context* context) {
    return context ? context->error.data() : "the context is null";
}

lmb_result lmb2d_attach_device(lmb2d_context* context, const lmb_device_desc* desc) {
    return guarded(context, [&] { context->attach(given(desc)); });
}

uint32_t lmb2d_option_count(const lmb2d_context* context) {
    return context ? static_cast<uint32_t>(context->options.entries().size()) : 0;
}

lmb_result lmb2d_get_option(lmb2d_context* context, uint32_t index, lmb_option_info* info) {
    return guarded(context, [&] { given(info) = context->option(index); });
}

lmb_result lmb2d_set_option(lmb2d_context* context, const char* name, const char* value) {
    return guarded(context, [&] { context->options.set(&given(name), &given(value)); });
}

lmb_result lmb2d_apply_preset(lmb2d_context* context, const char* name) {
    return guarded(context, [&] { context->options.apply_preset(&given(name)); });
}

lmb_result lmb2d_frames_finished(lmb2d_context* context) {
    return guarded(context, [&] { context->attached_graph().retire_all(); });
}

int lmb2d_pop_frame_stats(lmb2d_context* context, lmb_frame_stats* stats) {
    bool found = false;
    guarded(context, [&] { found = context->pop_stats(given(stats)); });
    return found;
}

lmb_result lmb2d_new_scene(lmb2d_context* context, uint32_t width, uint32_t height) {
    return guarded(context, [&] {
        context->scene.reset({width, height});
        context->renderer.release();
    });
}

lmb_result lmb2d_set_pixels(lmb2d_context* context, const lmb2d_pixels* pixels) {
    return guarded(context, [&] { context->scene.set_pixels(given(pixels)); });
}

lmb_result lmb2d_set_lamps(lmb2d_context* context, const lmb2d_lamp* lamps, uint32_t count) {
    return guarded(context, [&] { context->scene.set_lamps({count ? &given(lamps) : nullptr, count}); });
}

lmb_result lmb2d_set_sky(lmb2d_context* context, const lmb2d_sky* sky) {
    return guarded(context, [&] { context->scene.set_sky(given(sky)); });
}

lmb_result lmb2d_record_frame(lmb2d_context* context, const lmb2d_frame* frame) {
    return guarded(context, [&] {
        context->renderer.validate(given(frame));
        for (const lmb_image& image : {frame->output, frame->directions}) {
            if (image.image) lambent::api::validate_output(image);
        }
        context->record(
            frame->commands, [&] { context->renderer.record(context->attached_graph(), *frame); },
            [&] { context->renderer.release(); });
    });
}

int lmb2d_settled(const lmb2d_context* context) {
    return context && context->renderer.settled();
}

uint32_t lmb2d_get_points(const lmb2d_context* context, const float** rgb) {
    if (!context || !rgb) return 0;
    const auto& lights = context->renderer.queries().lights();
    *rgb = reinterpret_cast<const float*>(lights.data());
    return static_cast<uint32_t>(lights.size());
}

uint32_t lmb2d_get_rays(const lmb2d_context* context, const lmb2d_ray** rays) {
    if (!context || !rays) return 0;
    const auto& recorded = context->renderer.queries().rays();
    *rays = recorded.data();
    return static_cast<uint32_t>(recorded.size());
}
