#include "host/instance.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <span>

#include "host/error.hpp"

namespace lambent::host {
namespace {

constexpr const char* validation_layer = "VK_LAYER_KHRONOS_validation";
constexpr const char* no_driver =
    "no Vulkan driver found; install your GPU's driver, or the package mesa-vulkan-drivers, which also runs without "
    "a GPU";

struct Kind {
    VkPhysicalDeviceType type;
    std::string_view name;
};

constexpr std::array<Kind, 5> kinds_fastest_first{{{VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, "discrete GPU"},
                                                   {VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU, "integrated GPU"},
                                                   {VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU, "virtual GPU"},
                                                   {VK_PHYSICAL_DEVICE_TYPE_OTHER, "other"},
                                                   {VK_PHYSICAL_DEVICE_TYPE_CPU, "CPU"}}};

size_t speed_rank(const PhysicalDevice& device) {
    const auto kind = std::ranges::find(kinds_fastest_first, device.properties.deviceType, &Kind::type);
    return static_cast<size_t>(kind - kinds_fastest_first.begin());
}

std::atomic<uint64_t> validation_messages;

// Made before main, so destroyed after every device: a leak that is reported at the very end still counts.
const struct FailAtExit {
    ~FailAtExit() {
        if (validation_messages > 0) {
            std::fputs("failed: the Vulkan validation layer reported a fault\n", stderr);
            std::fflush(nullptr);
            std::_Exit(EXIT_FAILURE);
        }
    }
} fail_at_exit;

VKAPI_ATTR VkBool32 VKAPI_CALL report(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                      VkDebugUtilsMessageTypeFlagsEXT /*types*/,
                                      const VkDebugUtilsMessengerCallbackDataEXT* data, void* /*user*/) {
    ++validation_messages;
    fmt::print(stderr, "validation: {}\n", data->pMessage);
    return VK_FALSE;
}

// General messages are left out: they are the loader's remarks on other vendors' drivers.
constexpr VkDebugUtilsMessengerCreateInfoEXT messenger_info{
    .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
    .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
    .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
    .pfnUserCallback = report};

bool environment_asks_for_validation() {
    const char* value = std::getenv("LAMBENT_VALIDATE");
    return value != nullptr && std::string_view(value) == "1";
}

Owned<VkInstance> create_instance(bool validate, std::vector<const char*> extensions) {
    const VkApplicationInfo application{
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pApplicationName = "lambent", .apiVersion = VK_API_VERSION_1_2};
    const auto synchronisation = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    // The chained messenger hears the instance's own creation and destruction, where leaks are reported.
    const VkValidationFeaturesEXT validation{.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                             .pNext = &messenger_info,
                                             .enabledValidationFeatureCount = 1,
                                             .pEnabledValidationFeatures = &synchronisation};
    if (validate) {
        extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
        extensions.push_back(VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME);
    }
    const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                    .pNext = validate ? &validation : nullptr,
                                    .pApplicationInfo = &application,
                                    .enabledLayerCount = validate ? 1u : 0u,
                                    .ppEnabledLayerNames = &validation_layer,
                                    .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
                                    .ppEnabledExtensionNames = extensions.data()};
    VkInstance instance = VK_NULL_HANDLE;
    const VkResult result = vkCreateInstance(&info, nullptr, &instance);
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER) {
        throw Error(no_driver);
    }
    if (result == VK_ERROR_LAYER_NOT_PRESENT) {
        throw Error(fmt::format("validation needs {}; install the package vulkan-validationlayers", validation_layer));
    }
    check(result, "start Vulkan");
    return {instance, vkDestroyInstance};
}

Owned<VkDebugUtilsMessengerEXT> create_messenger(VkInstance instance) {
    const auto create = reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(
        vkGetInstanceProcAddr(instance, "vkCreateDebugUtilsMessengerEXT"));
    const auto destroy = reinterpret_cast<PFN_vkDestroyDebugUtilsMessengerEXT>(
        vkGetInstanceProcAddr(instance, "vkDestroyDebugUtilsMessengerEXT"));
    VkDebugUtilsMessengerEXT messenger = VK_NULL_HANDLE;
    check(create(instance, &messenger_info, nullptr, &messenger), "listen to the validation layer");
    return {messenger, destroy, instance};
}

std::optional<uint32_t> find_compute_family(VkPhysicalDevice device) {
    const auto families = enumerate<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, device);
    for (uint32_t i = 0; i < families.size(); ++i) {
        if (families[i].queueFlags & VK_QUEUE_COMPUTE_BIT) {
            return i;
        }
    }
    return std::nullopt;
}

}  // namespace

uint64_t validation_message_count() {
    return validation_messages;
}

std::string_view PhysicalDevice::kind() const {
    return kinds_fastest_first.at(speed_rank(*this)).name;
}

uint64_t PhysicalDevice::memory_bytes() const {
    VkPhysicalDeviceMemoryProperties memory{};
    vkGetPhysicalDeviceMemoryProperties(handle, &memory);
    uint64_t largest = 0;
    for (const VkMemoryHeap& heap : std::span(memory.memoryHeaps, memory.memoryHeapCount)) {
        if (heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) {
            largest = std::max<uint64_t>(largest, heap.size);
        }
    }
    return largest;
}

bool PhysicalDevice::has_extension(std::string_view extension) const {
    return std::ranges::any_of(
        enumerate<VkExtensionProperties>(vkEnumerateDeviceExtensionProperties, handle, nullptr),
        [&](const VkExtensionProperties& offered) { return extension == offered.extensionName; });
}

const PhysicalDevice* fastest(const std::vector<PhysicalDevice>& devices) {
    const PhysicalDevice* best = nullptr;
    for (const PhysicalDevice& device : devices) {
        if (device.usable() && (best == nullptr || speed_rank(device) < speed_rank(*best))) {
            best = &device;
        }
    }
    return best;
}

Instance::Instance(bool validate, std::vector<const char*> extensions) {
    validate = validate || environment_asks_for_validation();
    instance_ = create_instance(validate, std::move(extensions));
    if (validate) {
        messenger_ = create_messenger(instance_);
    }
    for (VkPhysicalDevice physical : enumerate<VkPhysicalDevice>(vkEnumeratePhysicalDevices, handle())) {
        PhysicalDevice device{.handle = physical,
                              .index = static_cast<uint32_t>(devices_.size()),
                              .compute_family = find_compute_family(physical)};
        vkGetPhysicalDeviceProperties(physical, &device.properties);
        devices_.push_back(device);
    }
    if (devices_.empty()) {
        throw Error(no_driver);
    }
}

const PhysicalDevice& Instance::pick(std::optional<uint32_t> index) const {
    if (!index) {
        if (const PhysicalDevice* best = fastest(devices_)) {
            return *best;
        }
        throw Error("no device has Vulkan 1.2 compute; update your GPU's driver, or install mesa-vulkan-drivers");
    }
    if (*index >= devices_.size()) {
        io::refuse("there is no device {}; `lambent devices` lists them", *index);
    }
    const PhysicalDevice& device = devices_[*index];
    if (!device.usable()) {
        io::refuse("device {} ({}) lacks Vulkan 1.2 compute", *index, device.name());
    }
    return device;
}

}  // namespace lambent::host
