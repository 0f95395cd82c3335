// The C boundary of lambent2d_offscreen.h.
#include <lambent/lambent2d_offscreen.h>

#include <algorithm>

#include "api/context2d.hpp"
#include "host/renderer2d.hpp"

struct lmb2d_offscreen {
    void render(const lmb2d_picture& picture);

    lambent::host::Renderer2d renderer;
    std::optional<std::tuple<uint32_t, uint32_t, lmb2d_format>> shape;  // of the renderer's output
};

void lmb2d_offscreen::render(const lmb2d_picture& picture) {
    using namespace lambent;
    require(std::min(picture.width, picture.height) >= 1 && std::max(picture.width, picture.height) <= LMB2D_MAX_SIDE,
            "the picture is {}x{}, but each side must be 1 to {}", picture.width, picture.height, LMB2D_MAX_SIDE);
    require(picture.rgba != nullptr, "the picture's pixels are null");
    const bool floats = picture.format == LMB2D_FORMAT_FLOAT;
    require(floats || picture.format == LMB2D_FORMAT_SRGB8, "there is no pixel format {}",
            static_cast<int>(picture.format));

    if (!renderer.attached()) renderer.attach(std::make_shared<host::Device>());
    if (const std::tuple wanted(picture.width, picture.height, picture.format); shape != wanted) {
        shape.reset();
        renderer.resize({picture.width, picture.height},
                        floats ? host::PixelFormat::radiance : host::PixelFormat::display);
        shape = wanted;
    }
    const lmb2d_frame frame{.delta_time = picture.delta_time,
                            .view = {picture.view[0], picture.view[1]},
                            .points = picture.points,
                            .point_count = picture.point_count};
    if (picture.still) {
        renderer.settle(frame);
    } else {
        renderer.draw(frame);
    }
    renderer.take_stats();  // waits; nobody else would take them
    if (floats) {
        std::ranges::copy(renderer.output().read_radiance(), static_cast<float*>(picture.rgba));
    } else {
        std::ranges::copy(renderer.output().read_display(), static_cast<uint8_t*>(picture.rgba));
    }
}

lmb2d_offscreen* lmb2d_create_offscreen() try { return new lmb2d_offscreen; } catch (const std::bad_alloc&) {
    return nullptr;
}

void lmb2d_destroy_offscreen(lmb2d_offscreen* offscreen) {
    delete offscreen;
}

lmb2d_context* lmb2d_offscreen_context(lmb2d_offscreen* offscreen) {
    return offscreen ? offscreen->renderer.context().get() : nullptr;
}

lmb_result lmb2d_render_picture(lmb2d_offscreen* offscreen, const lmb2d_picture* picture) {
    return lambent::api::guarded(lmb2d_offscreen_context(offscreen), [&] {
        try {
            offscreen->render(lambent::api::given(picture));
        } catch (const lambent::io::InputError& error) {
            throw lambent::Error(LMB_ERROR_INVALID, error.what());
        }
    });
}
