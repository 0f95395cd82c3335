#include "gpu/device.hpp"

#include <vector>

#include "core/error.hpp"

namespace lambent::gpu {
namespace {

#define INSTANCE_FUNCTION(name) reinterpret_cast<PFN_vk##name>(desc.get_instance_proc_addr(desc.instance, "vk" #name))

void require_support(const lmb_device_desc& desc, const VkPhysicalDeviceProperties& properties) {
    const auto need = [&](bool present, const char* what) {
        if (!present) fail(LMB_ERROR_UNSUPPORTED, "{} lacks {}, which Lambent needs", properties.deviceName, what);
    };
    need(properties.apiVersion >= VK_API_VERSION_1_2, "Vulkan 1.2");

    VkPhysicalDeviceVulkan12Features vulkan12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
    VkPhysicalDeviceFeatures2 features{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &vulkan12};
    INSTANCE_FUNCTION(GetPhysicalDeviceFeatures2)(desc.physical_device, &features);
    need(vulkan12.scalarBlockLayout, "scalarBlockLayout");
    need(features.features.shaderStorageImageWriteWithoutFormat, "shaderStorageImageWriteWithoutFormat");

    VkPhysicalDeviceSubgroupProperties subgroup{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
    VkPhysicalDeviceProperties2 chain{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &subgroup};
    INSTANCE_FUNCTION(GetPhysicalDeviceProperties2)(desc.physical_device, &chain);
    need(subgroup.supportedOperations & VK_SUBGROUP_FEATURE_ARITHMETIC_BIT, "subgroup arithmetic");
}

VkQueueFamilyProperties queue_family(const lmb_device_desc& desc) {
    const auto list = INSTANCE_FUNCTION(GetPhysicalDeviceQueueFamilyProperties);
    uint32_t count = 0;
    list(desc.physical_device, &count, nullptr);
    std::vector<VkQueueFamilyProperties> families(count);
    list(desc.physical_device, &count, families.data());
    require(desc.queue_family < count && (families[desc.queue_family].queueFlags & VK_QUEUE_COMPUTE_BIT),
            "queue family {} is not a compute family of this device", desc.queue_family);
    return families[desc.queue_family];
}

}  // namespace

void check(VkResult result, const char* doing) {
    switch (result) {
        case VK_SUCCESS:
            return;
        case VK_ERROR_OUT_OF_HOST_MEMORY:
        case VK_ERROR_OUT_OF_DEVICE_MEMORY:
            fail(LMB_ERROR_OUT_OF_MEMORY, "out of memory while {}", doing);
        case VK_ERROR_DEVICE_LOST:
            fail(LMB_ERROR_DEVICE_LOST, "the device was lost while {}", doing);
        default:
            fail(LMB_ERROR_INTERNAL, "Vulkan error {} while {}", static_cast<int>(result), doing);
    }
}

void enable_features(VkPhysicalDeviceFeatures& core, VkPhysicalDeviceVulkan12Features& vulkan12) {
    core.shaderStorageImageWriteWithoutFormat = VK_TRUE;
    vulkan12.scalarBlockLayout = VK_TRUE;
}

Device::Device(const lmb_device_desc& desc) : handle(desc.device) {
    require(desc.get_instance_proc_addr && desc.instance && desc.physical_device && desc.device,
            "the device description holds a null handle");
    INSTANCE_FUNCTION(GetPhysicalDeviceProperties)(desc.physical_device, &properties);
    INSTANCE_FUNCTION(GetPhysicalDeviceMemoryProperties)(desc.physical_device, &memory_);
    require_support(desc, properties);
    timestamp_bits = queue_family(desc).timestampValidBits;

    const auto load = INSTANCE_FUNCTION(GetDeviceProcAddr);
#define LAMBENT_LOAD(name) name = reinterpret_cast<PFN_vk##name>(load(handle, "vk" #name));
    LAMBENT_DEVICE_FUNCTIONS(LAMBENT_LOAD)
}

uint32_t Device::memory_type(uint32_t allowed, VkMemoryPropertyFlags required, VkMemoryPropertyFlags preferred) const {
    for (const VkMemoryPropertyFlags wanted : {required | preferred, required}) {
        for (uint32_t i = 0; i < memory_.memoryTypeCount; ++i) {
            if ((allowed >> i & 1u) && (memory_.memoryTypes[i].propertyFlags & wanted) == wanted) return i;
        }
    }
    fail(LMB_ERROR_UNSUPPORTED, "{} has no suitable memory type", properties.deviceName);
}

}  // namespace lambent::gpu
