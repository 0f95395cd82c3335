// A Vulkan device with the features that Lambent needs, and one queue.
#pragma once

#include <lambent/resources.h>

#include <filesystem>
#include <functional>

#include "host/instance.hpp"

namespace lambent::host {

// What a device is created with. Further feature structs are chained to `vulkan12.pNext`.
struct DeviceFeatures {
    VkPhysicalDeviceFeatures core{};
    VkPhysicalDeviceVulkan12Features vulkan12{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
    std::vector<const char*> extensions;
    VkPhysicalDeviceAccelerationStructureFeaturesKHR structures{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_FEATURES_KHR};
    VkPhysicalDeviceRayQueryFeaturesKHR ray_query{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_QUERY_FEATURES_KHR};

    // What both ray queries and ray-tracing pipelines need. It may be called twice.
    void enable_structures();
};

struct DeviceDesc {
    std::optional<uint32_t> index;  // none for the fastest
    bool validate = false;          // even without LAMBENT_VALIDATE=1
    std::vector<const char*> instance_extensions;
    // Adds to Lambent's features once the device is chosen. What it chains must outlive Device's constructor.
    std::function<void(const PhysicalDevice&, DeviceFeatures&)> extend;
};

class Device {
public:
    explicit Device(const DeviceDesc& desc = {});

    VkInstance instance() const { return instance_.handle(); }
    const PhysicalDevice& physical() const { return physical_; }
    VkDevice handle() const { return device_; }
    VkQueue queue() const { return queue_; }
    uint32_t queue_family() const { return queue_family_; }
    // Descriptor indexing and ray queries are on wherever the device has them.
    const lmb_device_extras& extras() const { return extras_; }

    // Memory that has all the `required` properties, and the `preferred` ones too if any such memory will do.
    Owned<VkDeviceMemory> allocate(const VkMemoryRequirements& requirements, VkMemoryPropertyFlags required,
                                   VkMemoryPropertyFlags preferred = 0, VkMemoryAllocateFlags flags = 0) const;

    // This device's file in $XDG_CACHE_HOME/lambent or ~/.cache/lambent; empty if that folder cannot be made.
    std::filesystem::path pipeline_cache_path() const;

private:
    Instance instance_;
    PhysicalDevice physical_;
    uint32_t queue_family_;
    Owned<VkDevice> device_;
    VkQueue queue_ = VK_NULL_HANDLE;
    lmb_device_extras extras_{};
};

}  // namespace lambent::host
