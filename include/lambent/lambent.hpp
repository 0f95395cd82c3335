// A move-only owner for the C API in lambent.h, which documents each call. It holds no logic and never throws.
#pragma once

#include <lambent/embed.h>
#include <lambent/inspect.h>
#include <lambent/lambent.h>
#include <lambent/resources.h>

#include <memory>
#include <span>

namespace lmb {

using Matrix = std::span<const double, 16>;

// A zeroed API struct with its size filled in.
template <class T>
T make() noexcept {
    T value{};
    value.struct_size = sizeof(T);
    return value;
}

class Context {
public:
    Context() noexcept : handle_(lmb_create_context(), lmb_destroy_context) {}

    explicit operator bool() const noexcept { return handle_ != nullptr; }
    lmb_context* get() const noexcept { return handle_.get(); }
    const char* last_error() const noexcept { return lmb_last_error(get()); }

    uint32_t option_count() const noexcept { return lmb_option_count(get()); }
    float still_progress() const noexcept { return lmb_still_progress(get()); }

    // NOLINTBEGIN(readability-make-member-function-const): these change the context behind the handle.
    [[nodiscard]] lmb_result attach_device(const lmb_device_desc& desc) noexcept {
        return lmb_attach_device(get(), &desc);
    }

    [[nodiscard]] lmb_result get_option(uint32_t index, lmb_option_info& info) noexcept {
        return lmb_get_option(get(), index, &info);
    }
    [[nodiscard]] lmb_result set_option(const char* name, const char* value) noexcept {
        return lmb_set_option(get(), name, value);
    }
    [[nodiscard]] lmb_result apply_preset(const char* name) noexcept { return lmb_apply_preset(get(), name); }

    [[nodiscard]] lmb_result add_texture(const lmb_texture_desc& desc, lmb_texture& texture) noexcept {
        return lmb_add_texture(get(), &desc, &texture);
    }
    [[nodiscard]] lmb_result add_material(const lmb_material_desc& desc, lmb_material& material) noexcept {
        return lmb_add_material(get(), &desc, &material);
    }
    [[nodiscard]] lmb_result set_material(lmb_material material, const lmb_material_desc& desc) noexcept {
        return lmb_set_material(get(), material, &desc);
    }
    [[nodiscard]] lmb_result add_mesh(const char* name, std::span<const lmb_mesh_part> parts, lmb_mesh& mesh) noexcept {
        const lmb_mesh_desc desc{sizeof(lmb_mesh_desc), name, parts.data(), static_cast<uint32_t>(parts.size())};
        return lmb_add_mesh(get(), &desc, &mesh);
    }
    [[nodiscard]] lmb_result add_instance(lmb_mesh mesh, Matrix world_from_mesh, lmb_instance& instance) noexcept {
        return lmb_add_instance(get(), mesh, world_from_mesh.data(), &instance);
    }
    [[nodiscard]] lmb_result move_instance(lmb_instance instance, Matrix world_from_mesh) noexcept {
        return lmb_move_instance(get(), instance, world_from_mesh.data());
    }
    [[nodiscard]] lmb_result mark_moving(lmb_instance instance) noexcept { return lmb_mark_moving(get(), instance); }
    [[nodiscard]] lmb_result set_joints(lmb_instance instance, const float* matrices, uint32_t count) noexcept {
        return lmb_set_joints(get(), instance, matrices, count);
    }
    [[nodiscard]] lmb_result set_morph_weights(lmb_instance instance, std::span<const float> weights) noexcept {
        return lmb_set_morph_weights(get(), instance, weights.data(), static_cast<uint32_t>(weights.size()));
    }
    [[nodiscard]] lmb_result remove_instance(lmb_instance instance) noexcept {
        return lmb_remove_instance(get(), instance);
    }
    [[nodiscard]] lmb_result add_light(const lmb_light_desc& desc, lmb_light& light) noexcept {
        return lmb_add_light(get(), &desc, &light);
    }
    [[nodiscard]] lmb_result set_light(lmb_light light, const lmb_light_desc& desc) noexcept {
        return lmb_set_light(get(), light, &desc);
    }
    [[nodiscard]] lmb_result remove_light(lmb_light light) noexcept { return lmb_remove_light(get(), light); }
    [[nodiscard]] lmb_result set_sky(const lmb_sky_desc& desc) noexcept { return lmb_set_sky(get(), &desc); }

    [[nodiscard]] lmb_result record_frame(const lmb_frame& frame) noexcept { return lmb_record_frame(get(), &frame); }
    [[nodiscard]] lmb_result record_gbuffer_frame(const lmb_gbuffer_frame& frame) noexcept {
        return lmb_record_gbuffer_frame(get(), &frame);
    }
    [[nodiscard]] lmb_result cut_camera() noexcept { return lmb_cut_camera(get()); }
    [[nodiscard]] lmb_result get_light_volume(VkDescriptorBufferInfo& volume) noexcept {
        return lmb_get_light_volume(get(), &volume);
    }
    [[nodiscard]] lmb_result light_points(const lmb_point_batch& batch) noexcept {
        return lmb_light_points(get(), &batch);
    }
    [[nodiscard]] lmb_result record_rays(const lmb_ray_batch& batch) noexcept { return lmb_record_rays(get(), &batch); }
    [[nodiscard]] lmb_result frames_finished() noexcept { return lmb_frames_finished(get()); }
    bool pop_frame_stats(lmb_frame_stats& stats) noexcept { return lmb_pop_frame_stats(get(), &stats) != 0; }

    [[nodiscard]] lmb_result name_instance(lmb_instance instance, const char* name) noexcept {
        return lmb_name_instance(get(), instance, name);
    }
    [[nodiscard]] lmb_result inspect_pixel(int32_t x, int32_t y) noexcept { return lmb_inspect_pixel(get(), x, y); }
    bool get_pixel_report(lmb_pixel_report& report) noexcept { return lmb_get_pixel_report(get(), &report) != 0; }
    [[nodiscard]] lmb_result request_audit() noexcept { return lmb_request_audit(get()); }
    bool get_audit_report(lmb_audit_report& report) noexcept { return lmb_get_audit_report(get(), &report) != 0; }

    [[nodiscard]] lmb_result set_device_extras(const lmb_device_extras& extras) noexcept {
        return lmb_set_device_extras(get(), &extras);
    }
    [[nodiscard]] lmb_result set_memory_budget(uint64_t bytes) noexcept { return lmb_set_memory_budget(get(), bytes); }
    [[nodiscard]] lmb_result add_device_mesh(const lmb_device_mesh_desc& desc, lmb_mesh& mesh) noexcept {
        return lmb_add_device_mesh(get(), &desc, &mesh);
    }
    [[nodiscard]] lmb_result set_vertices(lmb_instance instance, const lmb_vertex_streams& vertices) noexcept {
        return lmb_set_vertices(get(), instance, &vertices);
    }
    [[nodiscard]] lmb_result add_image(const lmb_image_texture_desc& desc, lmb_texture& texture) noexcept {
        return lmb_add_image(get(), &desc, &texture);
    }
    [[nodiscard]] lmb_result refresh_image(lmb_texture texture) noexcept { return lmb_refresh_image(get(), texture); }
    [[nodiscard]] lmb_result remove_mesh(lmb_mesh mesh) noexcept { return lmb_remove_mesh(get(), mesh); }
    [[nodiscard]] lmb_result remove_material(lmb_material material) noexcept {
        return lmb_remove_material(get(), material);
    }
    [[nodiscard]] lmb_result remove_texture(lmb_texture texture) noexcept { return lmb_remove_texture(get(), texture); }
    [[nodiscard]] lmb_result set_instance_mask(lmb_instance instance, uint32_t mask) noexcept {
        return lmb_set_instance_mask(get(), instance, mask);
    }
    [[nodiscard]] lmb_result rebase_origin(std::span<const double, 3> origin) noexcept {
        return lmb_rebase_origin(get(), origin.data());
    }
    // Replaces `view`, unless it fails.
    [[nodiscard]] lmb_result create_view(Context& view) noexcept {
        lmb_context* made = nullptr;
        const lmb_result result = lmb_create_view(get(), &made);
        if (made) view.handle_.reset(made);
        return result;
    }
    // NOLINTEND(readability-make-member-function-const)

private:
    std::unique_ptr<lmb_context, void (*)(lmb_context*)> handle_;
};

}  // namespace lmb
