// What the C functions of the 3D and the 2D API share. No exception crosses the boundary.
#pragma once

#include <array>
#include <functional>
#include <new>
#include <optional>
#include <string>

#include "core/error.hpp"
#include "core/options.hpp"
#include "gpu/graph.hpp"

namespace lambent::api {

// The part of a context that does not depend on what it renders.
struct ContextBase {
    void attach(const lmb_device_desc& desc);
    void set_extras(const lmb_device_extras& given);
    void set_budget(uint64_t bytes);
    gpu::Graph& attached_graph();
    lmb_result note_error(lmb_result code, const char* message) noexcept;
    // Records `work` as one frame. If that fails the host will not submit the frame, so nothing that it uploaded or
    // computed exists: `release` must forget all of it.
    void record(VkCommandBuffer commands, const std::function<void()>& work, const std::function<void()>& release);

    lmb_option_info option(uint32_t index) const;
    bool pop_stats(lmb_frame_stats& out);

    std::optional<gpu::Graph> graph;  // in the base, so that it outlives a context's resources
    Options options;
    gpu::FrameStats stats;  // the latest that the host took
    lmb_device_extras extras{};
    VkAllocationCallbacks vulkan_callbacks{};
    bool lost = false;
    std::array<char, 1024> error{};  // fixed, so that it can tell of running out of memory
};

// Refuses an image that Lambent cannot write.
void validate_output(const lmb_image& output);

template <class Work>
lmb_result guarded(ContextBase* context, const Work& work) noexcept {
    if (!context) return LMB_ERROR_INVALID;
    try {
        work();
        return LMB_OK;
    } catch (const Error& error) {
        return context->note_error(error.code(), error.what());
    } catch (const std::bad_alloc&) {
        return context->note_error(LMB_ERROR_OUT_OF_MEMORY, "out of memory");
    } catch (const std::exception& error) {
        return context->note_error(LMB_ERROR_INTERNAL, error.what());
    }
}

// Stores the handle that `add` returns, if the host wants it.
template <class Add>
lmb_result adding(ContextBase* context, uint32_t* handle, const Add& add) noexcept {
    return guarded(context, [&] {
        const uint32_t added = add();
        if (handle) *handle = added;
    });
}

template <class T>
T& given(T* pointer) {
    require(pointer != nullptr, "a required pointer is null");
    if constexpr (requires { pointer->struct_size; }) {
        require(pointer->struct_size == sizeof(T), "a struct_size is {}, but this version of Lambent expects {}",
                pointer->struct_size, sizeof(T));
    }
    return *pointer;
}

}  // namespace lambent::api
