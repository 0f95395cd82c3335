// What the C functions of the 3D and the 2D API share. No exception crosses the boundary.
#pragma once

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
    gpu::Graph& attached_graph();
    // Records `work` as one frame. If that fails the host will not submit the frame, so nothing that it uploaded or
    // computed exists: `release` must forget all of it.
    void record(VkCommandBuffer commands, const std::function<void()>& work, const std::function<void()>& release);

    lmb_option_info option(uint32_t index) const;
    bool pop_stats(lmb_frame_stats& out);

    std::optional<gpu::Graph> graph;  // in the base, so that it outlives a context's resources
    Options options;
    gpu::FrameStats stats;  // the latest that the host took
    std::string error;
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
        context->error = error.what();
        return error.code();
    } catch (const std::bad_alloc&) {
        context->error = "out of memory";
        return LMB_ERROR_OUT_OF_MEMORY;
    } catch (const std::exception& error) {
        context->error = error.what();
        return LMB_ERROR_INTERNAL;
    }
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
