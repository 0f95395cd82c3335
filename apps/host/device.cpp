#include "host/device.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "host/error.hpp"

namespace lambent::host {
namespace {

std::filesystem::path path_from_environment(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr ? value : "";
}

std::optional<uint32_t> find_memory_type(VkPhysicalDevice device, uint32_t allowed, VkMemoryPropertyFlags properties) {
    VkPhysicalDeviceMemoryProperties memory{};
    vkGetPhysicalDeviceMemoryProperties(device, &memory);
    for (uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
        if ((allowed >> type & 1u) && (memory.memoryTypes[type].propertyFlags & properties) == properties) {
            return type;
        }
    }
    return std::nullopt;
}

}  // namespace

Device::Device(const DeviceDesc& desc)
    : instance_(desc.validate, desc.instance_extensions),
      physical_(instance_.pick(desc.index)),
      queue_family_(physical_.compute_family.value()) {
    DeviceFeatures features;
    lmb_enable_features(&features.core, &features.vulkan12);
    if (desc.extend) {
        desc.extend(physical_, features);
    }

    const float priority = 1.0f;
    const VkDeviceQueueCreateInfo queue_info{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                             .queueFamilyIndex = queue_family_,
                                             .queueCount = 1,
                                             .pQueuePriorities = &priority};
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = &features.vulkan12,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue_info,
                                  .enabledExtensionCount = static_cast<uint32_t>(features.extensions.size()),
                                  .ppEnabledExtensionNames = features.extensions.data(),
                                  .pEnabledFeatures = &features.core};
    VkDevice device = VK_NULL_HANDLE;
    check(vkCreateDevice(physical_.handle, &info, nullptr, &device), "open " + physical_.name());
    device_ = {device, vkDestroyDevice};
    vkGetDeviceQueue(device, queue_family_, 0, &queue_);
}

Owned<VkDeviceMemory> Device::allocate(const VkMemoryRequirements& requirements, VkMemoryPropertyFlags required,
                                       VkMemoryPropertyFlags preferred, VkMemoryAllocateFlags flags) const {
    auto type = find_memory_type(physical_.handle, requirements.memoryTypeBits, required | preferred);
    if (!type) {
        type = find_memory_type(physical_.handle, requirements.memoryTypeBits, required);
    }
    if (!type) {
        throw Error(fmt::format("{} has no memory with the properties {:#x}", physical_.name(), required));
    }
    const VkMemoryAllocateFlagsInfo flags_info{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO, .flags = flags};
    const VkMemoryAllocateInfo info{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                    .pNext = &flags_info,
                                    .allocationSize = requirements.size,
                                    .memoryTypeIndex = *type};
    VkDeviceMemory memory = VK_NULL_HANDLE;
    check(vkAllocateMemory(device_, &info, nullptr, &memory), fmt::format("allocate {} bytes", requirements.size));
    return {memory, vkFreeMemory, handle()};
}

std::filesystem::path Device::pipeline_cache_path() const {
    // The XDG Base Directory Specification has a relative path ignored.
    std::filesystem::path caches = path_from_environment("XDG_CACHE_HOME");
    if (!caches.is_absolute()) {
        caches = path_from_environment("HOME") / ".cache";
    }
    if (!caches.is_absolute()) {
        return {};
    }
    const std::filesystem::path folder = caches / "lambent";
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) {
        return {};
    }
    const VkPhysicalDeviceProperties& properties = physical_.properties;
    return folder / fmt::format("pipelines-{:04x}-{:04x}.bin", properties.vendorID, properties.deviceID);
}

}  // namespace lambent::host
