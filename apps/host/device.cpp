#include "host/device.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <utility>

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

lmb_device_extras enable_extras(const PhysicalDevice& physical, DeviceFeatures& features) {
    VkPhysicalDeviceVulkan12Features offered12{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
    VkPhysicalDeviceFeatures2 offered{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &offered12};
    vkGetPhysicalDeviceFeatures2(physical.handle, &offered);
    const bool indexing =
        offered.features.shaderSampledImageArrayDynamicIndexing && offered12.shaderSampledImageArrayNonUniformIndexing;
    features.core.shaderSampledImageArrayDynamicIndexing = indexing;
    features.vulkan12.shaderSampledImageArrayNonUniformIndexing = indexing;

    // This extension depends on the others, and guarantees the features.
    const bool ray_query = physical.has_extension(VK_KHR_RAY_QUERY_EXTENSION_NAME);
    if (ray_query) {
        features.enable_structures();
        features.extensions.push_back(VK_KHR_RAY_QUERY_EXTENSION_NAME);
        features.ray_query.rayQuery = VK_TRUE;
        features.ray_query.pNext = std::exchange(features.vulkan12.pNext, &features.ray_query);
    }
    return {.struct_size = sizeof(lmb_device_extras), .descriptor_indexing = indexing, .ray_query = ray_query};
}

}  // namespace

void DeviceFeatures::enable_structures() {
    if (std::exchange(structures.accelerationStructure, VK_TRUE)) return;
    extensions.insert(extensions.end(),
                      {VK_KHR_ACCELERATION_STRUCTURE_EXTENSION_NAME, VK_KHR_DEFERRED_HOST_OPERATIONS_EXTENSION_NAME});
    structures.pNext = std::exchange(vulkan12.pNext, &structures);
    vulkan12.bufferDeviceAddress = VK_TRUE;
}

Device::Device(const DeviceDesc& desc)
    : instance_(desc.validate, desc.instance_extensions),
      physical_(instance_.pick(desc.index)),
      queue_family_(physical_.compute_family.value()) {
    DeviceFeatures features;
    lmb_enable_features(&features.core, &features.vulkan12);
    extras_ = enable_extras(physical_, features);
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
