#pragma once

#include <lambent/resources.h>

#include <cstdint>
#include <optional>
#include <utility>

#include "gpu/heap.hpp"

namespace lambent::gpu {

// clang-format off
#define LAMBENT_DEVICE_FUNCTIONS(X)                                                                                   \
    X(AllocateMemory) X(FreeMemory) X(MapMemory)                                                                      \
    X(CreateBuffer) X(DestroyBuffer) X(GetBufferMemoryRequirements) X(BindBufferMemory)                               \
    X(CreateImage) X(DestroyImage) X(GetImageMemoryRequirements) X(BindImageMemory)                                   \
    X(CreateImageView) X(DestroyImageView) X(CreateSampler) X(DestroySampler)                                         \
    X(CreateShaderModule) X(DestroyShaderModule) X(CreateComputePipelines) X(DestroyPipeline)                         \
    X(CreatePipelineLayout) X(DestroyPipelineLayout) X(CreateDescriptorSetLayout) X(DestroyDescriptorSetLayout)       \
    X(CreatePipelineCache) X(DestroyPipelineCache) X(GetPipelineCacheData)                                            \
    X(CreateDescriptorPool) X(DestroyDescriptorPool) X(ResetDescriptorPool) X(AllocateDescriptorSets)                 \
    X(UpdateDescriptorSets) X(CreateQueryPool) X(DestroyQueryPool) X(GetQueryPoolResults)                             \
    X(CmdBindPipeline) X(CmdBindDescriptorSets) X(CmdPushConstants) X(CmdDispatch) X(CmdDispatchIndirect)             \
    X(CmdPipelineBarrier) X(CmdFillBuffer) X(CmdUpdateBuffer) X(CmdCopyBuffer) X(CmdCopyBufferToImage)                \
    X(CreateBufferView) X(DestroyBufferView) X(CmdClearColorImage) X(CmdResetQueryPool) X(CmdWriteTimestamp)        \
    X(CmdCopyImage)
#define LAMBENT_RAY_QUERY_FUNCTIONS(X)                                                                                \
    X(GetBufferDeviceAddress) X(CreateAccelerationStructureKHR) X(DestroyAccelerationStructureKHR)                    \
    X(GetAccelerationStructureBuildSizesKHR) X(GetAccelerationStructureDeviceAddressKHR)                              \
    X(CmdBuildAccelerationStructuresKHR)
// clang-format on

// Throws the Error that fits a failed Vulkan call.
void check(VkResult result, const char* doing);

// Switches on the features that the kernels use.
void enable_features(VkPhysicalDeviceFeatures& core, VkPhysicalDeviceVulkan12Features& vulkan12);

// Which total a resource's memory and a pass's time count towards.
enum class Account { base, gi };

// The host's device, with its functions loaded through the host's loader.
class Device {
public:
    Device(const lmb_device_desc& desc, const lmb_device_extras& given);
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;

    // Through the host's allocator, if it has one.
    lmb_allocation allocate(const lmb_allocation_request& request);
    void release(const lmb_allocation& allocation);
    // Refuses to hold this much more than now, if that is over the budget.
    void require_budget(uint64_t more_bytes) const;
    bool is_cpu() const { return properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU; }
    const VkAllocationCallbacks* callbacks() const { return host_callbacks ? &*host_callbacks : nullptr; }

    VkDevice handle;
    VkPhysicalDeviceProperties properties{};
    VkPhysicalDeviceMemoryProperties memory{};
    uint32_t timestamp_bits = 0;
    lmb_device_extras extras;
    uint32_t scratch_alignment = 1;    // of acceleration structures
    uint64_t allocated_bytes[2] = {};  // by Account
    uint64_t budget_bytes = 0;         // 0 for none

#define LAMBENT_DECLARE(name) PFN_vk##name name = nullptr;
    LAMBENT_DEVICE_FUNCTIONS(LAMBENT_DECLARE)
    LAMBENT_RAY_QUERY_FUNCTIONS(LAMBENT_DECLARE)
#undef LAMBENT_DECLARE

    std::optional<VkAllocationCallbacks> host_callbacks;
    Heap heap{*this};  // last, since it frees memory as it goes
};

// Owns one Vulkan object of a device.
template <class Handle>
class Owned {
public:
    using Destroy = void(VKAPI_PTR*)(VkDevice, Handle, const VkAllocationCallbacks*);

    Owned() = default;
    Owned(const Device& device, Handle handle, Destroy destroy)
        : device_(&device), handle_(handle), destroy_(destroy) {}
    template <class Info, class Create>
    Owned(const Device& device, Create create, Destroy destroy, const Info& info, const char* doing)
        : device_(&device), destroy_(destroy) {
        check(create(device.handle, &info, device.callbacks(), &handle_), doing);
    }
    Owned(Owned&& other) noexcept { *this = std::move(other); }
    Owned& operator=(Owned&& other) noexcept {
        std::swap(device_, other.device_);
        std::swap(handle_, other.handle_);
        std::swap(destroy_, other.destroy_);
        return *this;
    }
    ~Owned() {
        if (destroy_) destroy_(device_->handle, handle_, device_->callbacks());
    }

    const Handle& operator*() const { return handle_; }

private:
    const Device* device_{};
    Handle handle_{};
    Destroy destroy_{};
};

}  // namespace lambent::gpu
