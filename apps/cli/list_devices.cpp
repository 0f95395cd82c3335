#include <fmt/core.h>

#include "cli/commands.hpp"
#include "host/instance.hpp"

namespace lambent::cli {

void list_devices() {
    const host::Instance instance;
    const host::PhysicalDevice* chosen = host::fastest(instance.devices());
    for (const host::PhysicalDevice& device : instance.devices()) {
        const char* remark = device.usable() ? "" : "  [unusable: lacks Vulkan 1.2 compute]";
        if (&device == chosen) remark = "  [default]";
        const uint32_t version = device.properties.apiVersion;
        fmt::print("{}: {} ({}, Vulkan {}.{}, {} MiB){}\n", device.index, device.name(), device.kind(),
                   VK_API_VERSION_MAJOR(version), VK_API_VERSION_MINOR(version), device.memory_bytes() >> 20, remark);
    }
}

}  // namespace lambent::cli
