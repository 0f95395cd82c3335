// The C boundary: no exception crosses it.
#include <glm/gtc/type_ptr.hpp>
#include <new>

#include "api/context.hpp"

using lambent::api::adding;
using lambent::api::given;
using lambent::api::guarded;

lmb_context* lmb_create_context() try { return new lmb_context; } catch (const std::bad_alloc&) {
    return nullptr;
}

void lmb_destroy_context(lmb_context* context) {
    delete context;
}

const char* lmb_last_error(const lmb_context* context) {
    return context ? context->error.data() : "the context is null";
}

const char* lmb_version() {
    return LAMBENT_VERSION;
}

void lmb_enable_features(VkPhysicalDeviceFeatures* core, VkPhysicalDeviceVulkan12Features* vulkan12) {
    if (core && vulkan12) lambent::gpu::enable_features(*core, *vulkan12);
}

lmb_result lmb_attach_device(lmb_context* context, const lmb_device_desc* desc) {
    return guarded(context, [&] { context->attach(given(desc)); });
}

uint32_t lmb_option_count(const lmb_context* context) {
    return context ? static_cast<uint32_t>(context->options.entries().size()) : 0;
}

lmb_result lmb_get_option(lmb_context* context, uint32_t index, lmb_option_info* info) {
    return guarded(context, [&] { given(info) = context->option(index); });
}

lmb_result lmb_set_option(lmb_context* context, const char* name, const char* value) {
    return guarded(context, [&] {
        // The first material is the library's own.
        if (given(value) != '\0' && context->scene.looks().size() > 1)
            lambent::render::require_overridden_material(context->scene, &given(name));
        context->options.set(&given(name), value);
    });
}

lmb_result lmb_apply_preset(lmb_context* context, const char* name) {
    return guarded(context, [&] { context->options.apply_preset(&given(name)); });
}

lmb_material_desc lmb_default_material() {
    return lambent::scene::default_material();
}

lmb_result lmb_add_texture(lmb_context* context, const lmb_texture_desc* desc, lmb_texture* texture) {
    return adding(context, texture, [&] { return context->scene.add_texture(given(desc)); });
}

lmb_result lmb_add_material(lmb_context* context, const lmb_material_desc* desc, lmb_material* material) {
    return adding(context, material, [&] { return context->scene.add_material(given(desc)); });
}

lmb_result lmb_set_material(lmb_context* context, lmb_material material, const lmb_material_desc* desc) {
    return guarded(context, [&] { context->scene.set_material(material, given(desc)); });
}

lmb_result lmb_add_mesh(lmb_context* context, const lmb_mesh_desc* desc, lmb_mesh* mesh) {
    return adding(context, mesh, [&] { return context->scene.add_mesh(given(desc)); });
}

lmb_result lmb_add_instance(lmb_context* context, lmb_mesh mesh, const double world_from_mesh[16],
                            lmb_instance* instance) {
    return adding(context, instance,
                  [&] { return context->scene.add_instance(mesh, glm::make_mat4(&given(world_from_mesh))); });
}

lmb_result lmb_move_instance(lmb_context* context, lmb_instance instance, const double world_from_mesh[16]) {
    return guarded(context, [&] { context->scene.move_instance(instance, glm::make_mat4(&given(world_from_mesh))); });
}

lmb_result lmb_mark_moving(lmb_context* context, lmb_instance instance) {
    return guarded(context, [&] { context->scene.mark_moving(instance); });
}

lmb_result lmb_set_joints(lmb_context* context, lmb_instance instance, const float* matrices, uint32_t count) {
    return guarded(context, [&] {
        context->scene.set_joints(instance, {count > 0 ? &given(matrices) : nullptr, size_t{16} * count});
    });
}

lmb_result lmb_set_morph_weights(lmb_context* context, lmb_instance instance, const float* weights, uint32_t count) {
    return guarded(context, [&] {
        context->scene.set_morph_weights(instance, {count > 0 ? &given(weights) : nullptr, count});
    });
}

lmb_result lmb_remove_instance(lmb_context* context, lmb_instance instance) {
    return guarded(context, [&] { context->scene.remove_instance(instance); });
}

lmb_result lmb_add_light(lmb_context* context, const lmb_light_desc* desc, lmb_light* light) {
    return adding(context, light, [&] { return context->scene.add_light(given(desc)); });
}

lmb_result lmb_set_light(lmb_context* context, lmb_light light, const lmb_light_desc* desc) {
    return guarded(context, [&] { context->scene.set_light(light, given(desc)); });
}

lmb_result lmb_remove_light(lmb_context* context, lmb_light light) {
    return guarded(context, [&] { context->scene.remove_light(light); });
}

lmb_result lmb_set_sky(lmb_context* context, const lmb_sky_desc* desc) {
    return guarded(context, [&] { context->scene.set_sky(given(desc)); });
}

lmb_result lmb_record_frame(lmb_context* context, const lmb_frame* frame) {
    return guarded(context, [&] { context->record_frame(given(frame)); });
}

float lmb_still_progress(const lmb_context* context) {
    return context ? context->renderer.still_progress() : 0.0f;
}

lmb_result lmb_record_rays(lmb_context* context, const lmb_ray_batch* batch) {
    return guarded(context, [&] { context->record_rays(given(batch)); });
}

lmb_result lmb_frames_finished(lmb_context* context) {
    return guarded(context, [&] { context->attached_graph().retire_all(); });
}

int lmb_pop_frame_stats(lmb_context* context, lmb_frame_stats* stats) {
    bool found = false;
    guarded(context, [&] { found = context->pop_stats(given(stats)); });
    return found;
}
