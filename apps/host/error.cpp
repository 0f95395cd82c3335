#include "host/error.hpp"

#include <fmt/core.h>

#include <string>

namespace lambent::host {
namespace {

std::string describe(VkResult result) {
    switch (result) {
        case VK_ERROR_OUT_OF_HOST_MEMORY:
            return "out of memory";
        case VK_ERROR_OUT_OF_DEVICE_MEMORY:
            return "out of device memory";
        case VK_ERROR_DEVICE_LOST:
            return "the device was lost";
        case VK_ERROR_FEATURE_NOT_PRESENT:
            return "it lacks a required feature";
        case VK_ERROR_EXTENSION_NOT_PRESENT:
            return "it lacks a required extension";
        default:
            return fmt::format("Vulkan error {}", static_cast<int>(result));
    }
}

}  // namespace

void check(VkResult result, std::string_view action) {
    if (result < VK_SUCCESS) {
        throw Error(fmt::format("cannot {}: {}", action, describe(result)));
    }
}

}  // namespace lambent::host
