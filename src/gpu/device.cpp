#include "gpu/device.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include "core/error.hpp"

namespace lambent::gpu {
namespace {

PFN_vkVoidFunction loaded(PFN_vkVoidFunction function, const char* name) {
    if (!function) fail(LMB_ERROR_UNSUPPORTED, "Vulkan has no {}: its version or extension is not enabled", name);
    return function;
}

#define INSTANCE_FUNCTION(name) \
    reinterpret_cast<PFN_vk##name>(loaded(desc.get_instance_proc_addr(desc.instance, "vk" #name), "vk" #name))

double mebibytes(uint64_t bytes) {
    return static_cast<double>(bytes) / (1 << 20);
}

void require_support(const lmb_device_desc& desc, const lmb_device_extras& extras,
                     const VkPhysicalDeviceProperties& properties) {
    const auto need = [&](bool present, const char* what) {
        if (!present) fail(LMB_ERROR_UNSUPPORTED, "{} lacks {}, which Lambent needs", properties.deviceName, what);
    };
    need(properties.apiVersion >= VK_API_VERSION_1_2, "Vulkan 1.2");

    VkPhysicalDeviceVulkan12Features vulkan12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
    VkPhysicalDeviceFeatures2 features{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &vulkan12};
    VkPhysicalDeviceRayQueryFeaturesKHR query{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_QUERY_FEATURES_KHR};
    if (extras.ray_query) vulkan12.pNext = &query;
    INSTANCE_FUNCTION(GetPhysicalDeviceFeatures2)(desc.physical_device, &features);
    need(vulkan12.scalarBlockLayout, "scalarBlockLayout");
    need(features.features.shaderStorageImageWriteWithoutFormat, "shaderStorageImageWriteWithoutFormat");
    need(!extras.ray_query || query.rayQuery, "rayQuery");
    need(!extras.descriptor_indexing || vulkan12.shaderSampledImageArrayNonUniformIndexing,
         "shaderSampledImageArrayNonUniformIndexing");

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

uint32_t scratch_alignment_of(const lmb_device_desc& desc) {
    VkPhysicalDeviceAccelerationStructurePropertiesKHR structures{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_PROPERTIES_KHR};
    VkPhysicalDeviceProperties2 chain{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &structures};
    INSTANCE_FUNCTION(GetPhysicalDeviceProperties2)(desc.physical_device, &chain);
    return structures.minAccelerationStructureScratchOffsetAlignment;
}

}  // namespace

void check(VkResult result, const char* doing) {
    switch (result) {
        case VK_SUCCESS:
            return;
        case VK_ERROR_OUT_OF_HOST_MEMORY:
        case VK_ERROR_OUT_OF_DEVICE_MEMORY:
        case VK_ERROR_OUT_OF_POOL_MEMORY:
        case VK_ERROR_MEMORY_MAP_FAILED:
        case VK_ERROR_TOO_MANY_OBJECTS:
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

Device::Device(const lmb_device_desc& desc, const lmb_device_extras& given) : handle(desc.device), extras(given) {
    require(desc.get_instance_proc_addr && desc.instance && desc.physical_device && desc.device,
            "the device description holds a null handle");
    INSTANCE_FUNCTION(GetPhysicalDeviceProperties)(desc.physical_device, &properties);
    INSTANCE_FUNCTION(GetPhysicalDeviceMemoryProperties)(desc.physical_device, &memory);
    require_support(desc, extras, properties);
    if (given.vulkan_callbacks) host_callbacks = *given.vulkan_callbacks;
    timestamp_bits = queue_family(desc).timestampValidBits;

    const auto load = INSTANCE_FUNCTION(GetDeviceProcAddr);
#define LAMBENT_LOAD(name) name = reinterpret_cast<PFN_vk##name>(loaded(load(handle, "vk" #name), "vk" #name));
    LAMBENT_DEVICE_FUNCTIONS(LAMBENT_LOAD)
    if (!extras.ray_query) return;
    LAMBENT_RAY_QUERY_FUNCTIONS(LAMBENT_LOAD)
    scratch_alignment = scratch_alignment_of(desc);
}

void Device::require_budget(uint64_t more_bytes) const {
    const uint64_t total = allocated_bytes[0] + allocated_bytes[1] + more_bytes;
    if (budget_bytes == 0 || total <= budget_bytes) return;
    fail(LMB_ERROR_OUT_OF_MEMORY, "this needs at least {:.1f} MiB on the device, but the budget is {:.1f} MiB",
         mebibytes(total), mebibytes(budget_bytes));
}

lmb_allocation Device::allocate(const lmb_allocation_request& request) {
    lmb_allocation allocation{};
    const VkResult result =
        extras.allocate ? extras.allocate(extras.user, &request, &allocation) : heap.allocate(request, allocation);
    if (result == VK_ERROR_OUT_OF_DEVICE_MEMORY) {
        uint64_t heap_bytes = 0;
        for (const VkMemoryHeap& each : std::span(memory.memoryHeaps, memory.memoryHeapCount)) {
            if (each.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) heap_bytes = std::max<uint64_t>(heap_bytes, each.size);
        }
        fail(LMB_ERROR_OUT_OF_MEMORY,
             "out of memory: this needs {:.1f} MiB beside the {:.1f} MiB held, and {} has {:.0f} MiB in all",
             mebibytes(request.requirements.size), mebibytes(allocated_bytes[0] + allocated_bytes[1]),
             properties.deviceName, mebibytes(heap_bytes));
    }
    check(result, "allocating device memory");
    const bool mapped = allocation.mapped || !(request.required & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT);
    if (allocation.memory && mapped && allocation.offset % request.requirements.alignment == 0) return allocation;
    release(allocation);
    fail(LMB_ERROR_INVALID, "the allocator gave memory that is null, misaligned, or host-visible but not mapped");
}

void Device::release(const lmb_allocation& allocation) {
    if (extras.release) {
        extras.release(extras.user, &allocation);
    } else {
        heap.release(allocation);
    }
}

}  // namespace lambent::gpu
