#include "api/context.hpp"

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "scene/validate.hpp"

using lambent::require;

namespace {

void validate(const lmb_image& output) {
    require(output.image && output.view, "the output image or its view is null");
    require(output.format == VK_FORMAT_R32G32B32A32_SFLOAT || output.format == VK_FORMAT_R16G16B16A16_SFLOAT ||
                output.format == VK_FORMAT_R8G8B8A8_UNORM,
            "the output's format must be R32G32B32A32_SFLOAT, R16G16B16A16_SFLOAT or R8G8B8A8_UNORM");
    const auto [width, height] = output.extent;
    require(std::min(width, height) >= 1 && std::max(width, height) <= LMB_MAX_PICTURE_SIDE,
            "the output is {}x{}, but each side must be 1 to {}", width, height, LMB_MAX_PICTURE_SIDE);
    require(output.layout_after != VK_IMAGE_LAYOUT_UNDEFINED && output.layout_after != VK_IMAGE_LAYOUT_PREINITIALIZED,
            "the output's layout_after must be a layout that an image can be left in");
}

}  // namespace

lambent::gpu::Graph& lmb_context::attached_graph() {
    if (!graph) lambent::fail(LMB_ERROR_INVALID, "there is no device; call lmb_attach_device first");
    return *graph;
}

void lmb_context::record(VkCommandBuffer commands, const std::function<void()>& work) {
    require(commands != nullptr, "the command buffer is null");
    lambent::gpu::Graph& recording = attached_graph();
    try {
        recording.begin_frame(commands);
        work();
        recording.end_frame();
    } catch (...) {
        // The host will not submit this frame, so nothing that it uploaded or computed exists.
        recording.abandon_frame();
        renderer.release();
        throw;
    }
}

void lmb_context::record_frame(const lmb_frame& frame) {
    lambent::scene::validate(frame.camera);
    validate(frame.output);
    require(frame.still || (frame.delta_time > 0.0f && std::isfinite(frame.delta_time)),
            "delta_time is {}, but must be above 0", frame.delta_time);
    record(frame.commands, [&] { renderer.record(attached_graph(), scene, methods.chosen(), frame); });
}

void lmb_context::record_rays(const lmb_ray_batch& batch) {
    require(batch.count == 0 || (batch.rays && batch.hits), "a ray batch's buffers are null");
    require(std::ranges::all_of(batch.origin, [](double x) { return std::isfinite(x); }),
            "a ray batch's origin is not finite");
    record(batch.commands, [&] { renderer.record_rays(attached_graph(), scene, batch); });
}
