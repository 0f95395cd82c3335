// The C boundary of lambent/resources.h.
#include <lambent/resources.h>

#include <glm/gtc/type_ptr.hpp>

#include "api/context.hpp"
#include "api/context2d.hpp"
#include "scene/host/streams.hpp"

using lambent::require;
using lambent::api::adding;
using lambent::api::given;
using lambent::api::guarded;

lmb_result lmb_set_device_extras(lmb_context* context, const lmb_device_extras* extras) {
    return guarded(context, [&] { context->set_extras(given(extras)); });
}

lmb_result lmb_set_memory_budget(lmb_context* context, uint64_t bytes) {
    return guarded(context, [&] { context->set_budget(bytes); });
}

lmb_result lmb2d_set_device_extras(lmb2d_context* context, const lmb_device_extras* extras) {
    return guarded(context, [&] { context->set_extras(given(extras)); });
}

lmb_result lmb2d_set_memory_budget(lmb2d_context* context, uint64_t bytes) {
    return guarded(context, [&] { context->set_budget(bytes); });
}

lmb_result lmb_create_view(lmb_context* context, lmb_context** view) {
    return guarded(context, [&] {
        given(view) = nullptr;
        auto made = std::make_unique<lmb_context>(context->shared);
        made->graph.emplace(context->attached_graph().backend());
        for (const lambent::OptionEntry& entry : context->options.entries())
            made->options.set(entry.name, entry.value_text);
        *view = made.release();
    });
}

lmb_result lmb_add_device_mesh(lmb_context* context, const lmb_device_mesh_desc* desc, lmb_mesh* mesh) {
    return adding(context, mesh, [&] {
        using namespace lambent::scene;
        const uint64_t indices = index_count(given(desc));
        require_within_buffers(context->attached_graph().device(), streams_of(*desc, indices));
        return context->scene.add_mesh(*desc);
    });
}

lmb_result lmb_set_vertices(lmb_context* context, lmb_instance instance, const lmb_vertex_streams* vertices) {
    return guarded(context, [&] {
        using namespace lambent::scene;
        require_within_buffers(context->attached_graph().device(), streams_of(given(vertices)));
        context->scene.set_vertices(instance, *vertices);
    });
}

lmb_result lmb_add_image(lmb_context* context, const lmb_image_texture_desc* desc, lmb_texture* texture) {
    return adding(context, texture, [&] {
        context->attached_graph();
        return context->scene.add_image(given(desc));
    });
}

lmb_result lmb_refresh_image(lmb_context* context, lmb_texture texture) {
    return guarded(context, [&] { context->scene.refresh_image(texture); });
}

lmb_result lmb_remove_mesh(lmb_context* context, lmb_mesh mesh) {
    return guarded(context, [&] { context->scene.remove_mesh(mesh); });
}

lmb_result lmb_remove_material(lmb_context* context, lmb_material material) {
    return guarded(context, [&] { context->scene.remove_material(material); });
}

lmb_result lmb_remove_texture(lmb_context* context, lmb_texture texture) {
    return guarded(context, [&] { context->scene.remove_texture(texture); });
}

lmb_result lmb_set_instance_mask(lmb_context* context, lmb_instance instance, uint32_t mask) {
    using namespace lambent;
    constexpr uint32_t scale = HIDDEN_FROM_CAMERA / LMB_MASK_CAMERA;
    static_assert(HIDDEN_FROM_SHADOWS == scale * LMB_MASK_SHADOWS && HIDDEN_FROM_GI == scale * LMB_MASK_GI);
    return guarded(context, [&] {
        require(mask <= LMB_MASK_ALL, "the mask {:#x} has unknown bits", mask);
        context->scene.hide_instance(instance, scale * (LMB_MASK_ALL & ~mask));
    });
}

lmb_result lmb_rebase_origin(lmb_context* context, const double origin[3]) {
    return guarded(context, [&] { context->scene.rebase(glm::make_vec3(&given(origin))); });
}
