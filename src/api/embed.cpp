// The C boundary of lambent/embed.h.
#include <lambent/embed.h>

#include "api/context.hpp"

using lambent::api::given;
using lambent::api::guarded;

lmb_result lmb_record_gbuffer_frame(lmb_context* context, const lmb_gbuffer_frame* frame) {
    return guarded(context, [&] { context->record_gbuffer_frame(given(frame)); });
}

lmb_result lmb_cut_camera(lmb_context* context) {
    return guarded(context, [&] { context->renderer.cut(); });
}

lmb_result lmb_get_light_volume(lmb_context* context, VkDescriptorBufferInfo* volume) {
    return guarded(context, [&] {
        VkDescriptorBufferInfo& out = given(volume);
        out = context->methods.volume().descriptor();
    });
}

lmb_result lmb_light_points(lmb_context* context, const lmb_point_batch* batch) {
    return guarded(context, [&] { context->light_points(given(batch)); });
}
