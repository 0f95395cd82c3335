// A move-only owner for the C API in lambent2d.h, which documents each call. It holds no logic and never throws.
#pragma once

#include <lambent/lambent2d.h>

#include <lambent/lambent.hpp>

namespace lmb {

class Context2d {
public:
    Context2d() noexcept : handle_(lmb2d_create_context(), lmb2d_destroy_context) {}

    explicit operator bool() const noexcept { return handle_ != nullptr; }
    lmb2d_context* get() const noexcept { return handle_.get(); }
    const char* last_error() const noexcept { return lmb2d_last_error(get()); }

    uint32_t option_count() const noexcept { return lmb2d_option_count(get()); }
    bool settled() const noexcept { return lmb2d_settled(get()) != 0; }
    // Three floats a point.
    std::span<const float> points() const noexcept {
        const float* rgb = nullptr;
        const size_t count = lmb2d_get_points(get(), &rgb);
        return {rgb, 3 * count};
    }
    std::span<const lmb2d_ray> rays() const noexcept {
        const lmb2d_ray* first = nullptr;
        const size_t count = lmb2d_get_rays(get(), &first);
        return {first, count};
    }

    // NOLINTBEGIN(readability-make-member-function-const): these change the context behind the handle.
    [[nodiscard]] lmb_result attach_device(const lmb_device_desc& desc) noexcept {
        return lmb2d_attach_device(get(), &desc);
    }

    [[nodiscard]] lmb_result get_option(uint32_t index, lmb_option_info& info) noexcept {
        return lmb2d_get_option(get(), index, &info);
    }
    [[nodiscard]] lmb_result set_option(const char* name, const char* value) noexcept {
        return lmb2d_set_option(get(), name, value);
    }
    [[nodiscard]] lmb_result apply_preset(const char* name) noexcept { return lmb2d_apply_preset(get(), name); }

    [[nodiscard]] lmb_result new_scene(uint32_t width, uint32_t height) noexcept {
        return lmb2d_new_scene(get(), width, height);
    }
    [[nodiscard]] lmb_result set_pixels(const lmb2d_pixels& pixels) noexcept {
        return lmb2d_set_pixels(get(), &pixels);
    }
    [[nodiscard]] lmb_result set_lamps(std::span<const lmb2d_lamp> lamps) noexcept {
        return lmb2d_set_lamps(get(), lamps.data(), static_cast<uint32_t>(lamps.size()));
    }
    [[nodiscard]] lmb_result set_sky(const lmb2d_sky& sky) noexcept { return lmb2d_set_sky(get(), &sky); }

    [[nodiscard]] lmb_result record_frame(const lmb2d_frame& frame) noexcept {
        return lmb2d_record_frame(get(), &frame);
    }
    [[nodiscard]] lmb_result frames_finished() noexcept { return lmb2d_frames_finished(get()); }
    bool pop_frame_stats(lmb_frame_stats& stats) noexcept { return lmb2d_pop_frame_stats(get(), &stats) != 0; }
    // NOLINTEND(readability-make-member-function-const)

private:
    std::unique_ptr<lmb2d_context, void (*)(lmb2d_context*)> handle_;
};

}  // namespace lmb
