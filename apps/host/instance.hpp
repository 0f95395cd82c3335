// The Vulkan instance: its validation layer, and the devices that it offers.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "host/handles.hpp"

namespace lambent::host {

// Warnings and errors that the validation layer has printed in this process, those of destroyed objects included.
// A program that has had any exits with status 1, whatever main returned.
uint64_t validation_message_count();

struct PhysicalDevice {
    VkPhysicalDevice handle = VK_NULL_HANDLE;
    uint32_t index = 0;  // in the loader's order
    VkPhysicalDeviceProperties properties{};
    std::optional<uint32_t> compute_family;

    std::string name() const { return properties.deviceName; }
    std::string_view kind() const;  // "discrete GPU", "CPU", ...
    uint64_t memory_bytes() const;  // of its largest device-local heap
    bool has_extension(std::string_view extension) const;
    bool is_cpu() const { return properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU; }
    bool usable() const { return properties.apiVersion >= VK_API_VERSION_1_2 && compute_family; }
};

// The usable device of the fastest kind (discrete, integrated, virtual, other, CPU), the first among equals; or null.
const PhysicalDevice* fastest(const std::vector<PhysicalDevice>& devices);

class Instance {
public:
    // Validation, synchronisation included, is on if `validate` is set or the environment has LAMBENT_VALIDATE=1.
    // Throws Error if there is no driver, or no layer to validate with.
    explicit Instance(bool validate = false, std::vector<const char*> extensions = {});

    VkInstance handle() const { return instance_; }
    const std::vector<PhysicalDevice>& devices() const { return devices_; }
    // The device at `index`, or the fastest.
    const PhysicalDevice& pick(std::optional<uint32_t> index) const;

private:
    Owned<VkInstance> instance_;
    Owned<VkDebugUtilsMessengerEXT> messenger_;
    std::vector<PhysicalDevice> devices_;
};

}  // namespace lambent::host
