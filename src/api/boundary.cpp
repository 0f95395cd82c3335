#include "api/boundary.hpp"

#include <algorithm>

namespace lambent::api {

void ContextBase::attach(const lmb_device_desc& desc) {
    require(!graph, "this context already has a device");
    graph.emplace(std::make_shared<gpu::Backend>(desc, extras));
}

void ContextBase::set_extras(const lmb_device_extras& given) {
    require(!graph, "call lmb_set_device_extras before lmb_attach_device");
    require(!given.allocate == !given.release, "an allocator needs both of its functions");
    extras = given;
    if (given.vulkan_callbacks) extras.vulkan_callbacks = &(vulkan_callbacks = *given.vulkan_callbacks);
}

lmb_result ContextBase::note_error(lmb_result code, const char* message) noexcept {
    lost |= code == LMB_ERROR_DEVICE_LOST;
    error[std::string_view(message).copy(error.data(), error.size() - 1)] = '\0';
    return code;
}

gpu::Graph& ContextBase::attached_graph() {
    if (!graph) fail(LMB_ERROR_INVALID, "there is no device; call lmb_attach_device first");
    if (lost) fail(LMB_ERROR_DEVICE_LOST, "the device has been lost; destroy this context and create another");
    return *graph;
}

void ContextBase::set_budget(uint64_t bytes) {
    gpu::Device& device = attached_graph().backend()->device;
    device.budget_bytes = bytes;
    device.heap.free_spares();
}

void ContextBase::record(VkCommandBuffer commands, const std::function<void()>& work,
                         const std::function<void()>& release) {
    require(commands != nullptr, "the command buffer is null");
    gpu::Graph& recording = attached_graph();
    try {
        recording.begin_frame(commands);
        work();
        recording.end_frame();
    } catch (...) {
        recording.abandon_frame();
        release();
        recording.backend()->device.heap.free_spares();
        throw;
    }
}

lmb_option_info ContextBase::option(uint32_t index) const {
    require(index < options.entries().size(), "there is no option {}", index);
    const OptionEntry& entry = options.entries()[index];
    return {sizeof(lmb_option_info),
            entry.name,
            entry.help,
            entry.type,
            entry.value_text.c_str(),
            entry.initial_text.c_str(),
            entry.min,
            entry.max,
            entry.choices.data(),
            static_cast<uint32_t>(entry.choices.size()),
            entry.cosmetic};
}

bool ContextBase::pop_stats(lmb_frame_stats& out) {
    std::optional<gpu::FrameStats> popped = attached_graph().pop_stats();
    if (!popped) return false;
    stats = std::move(*popped);
    out = {sizeof(out),           stats.frame,         stats.frame_ms,
           stats.gi_ms,           stats.rays,          stats.memory_bytes,
           stats.gi_memory_bytes, stats.passes.data(), static_cast<uint32_t>(stats.passes.size()),
           stats.cache_load,      stats.pool_load};
    return true;
}

void validate_output(const lmb_image& output) {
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

}  // namespace lambent::api
