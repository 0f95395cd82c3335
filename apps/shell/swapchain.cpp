#include "shell/swapchain.hpp"

#include <algorithm>

#include "host/error.hpp"
#include "shell/transfer.hpp"

namespace lambent::shell {
namespace {

using host::check;

bool can_present(const host::Device& device, VkSurfaceKHR surface) {
    VkPhysicalDevice physical = device.physical().handle;
    VkBool32 presents = VK_FALSE;
    vkGetPhysicalDeviceSurfaceSupportKHR(physical, device.queue_family(), surface, &presents);
    const auto families = host::enumerate<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, physical);
    return presents && (families.at(device.queue_family()).queueFlags & VK_QUEUE_GRAPHICS_BIT);
}

// The images are encoded already, so an sRGB format would encode them twice.
VkSurfaceFormatKHR choose_format(const host::Device& device, VkSurfaceKHR surface) {
    for (const VkSurfaceFormatKHR& offer :
         host::enumerate<VkSurfaceFormatKHR>(vkGetPhysicalDeviceSurfaceFormatsKHR, device.physical().handle, surface)) {
        const bool plain = offer.format == VK_FORMAT_B8G8R8A8_UNORM || offer.format == VK_FORMAT_R8G8B8A8_UNORM;
        if (plain && offer.colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR) return offer;
    }
    throw host::Error("the display offers no format of 8 bits a channel");
}

}  // namespace

Swapchain::Swapchain(const host::Device& device, const Window& window) : device_(device), ring_(device) {
    VkSurfaceKHR surface = VK_NULL_HANDLE;
    check(glfwCreateWindowSurface(device.instance(), window.handle(), nullptr, &surface), "draw to the window");
    surface_ = {surface, vkDestroySurfaceKHR, device.instance()};
    if (!can_present(device, surface)) {
        throw host::Error(device.physical().name() + " cannot draw to this display; choose another with --device");
    }
    format_ = choose_format(device, surface);

    const VkFenceCreateInfo fence_info{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    VkFence fence = VK_NULL_HANDLE;
    check(vkCreateFence(device.handle(), &fence_info, nullptr, &fence), "create a fence");
    acquired_ = {fence, vkDestroyFence, device.handle()};
}

void Swapchain::rebuild(VkExtent2D window_extent) {
    check(vkQueueWaitIdle(device_.queue()), "finish submitted work");
    VkSurfaceCapabilitiesKHR limits{};
    check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(device_.physical().handle, surface_, &limits), "query the window");
    extent_ = {std::clamp(window_extent.width, limits.minImageExtent.width, limits.maxImageExtent.width),
               std::clamp(window_extent.height, limits.minImageExtent.height, limits.maxImageExtent.height)};
    const VkSwapchainCreateInfoKHR info{.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                                        .surface = surface_,
                                        .minImageCount = limits.minImageCount,
                                        .imageFormat = format_.format,
                                        .imageColorSpace = format_.colorSpace,
                                        .imageExtent = extent_,
                                        .imageArrayLayers = 1,
                                        .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                                        .preTransform = limits.currentTransform,
                                        .compositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
                                        .presentMode = VK_PRESENT_MODE_FIFO_KHR,
                                        .clipped = VK_TRUE,
                                        .oldSwapchain = swapchain_};
    VkSwapchainKHR swapchain = VK_NULL_HANDLE;
    check(vkCreateSwapchainKHR(device_.handle(), &info, nullptr, &swapchain), "create the window's images");
    swapchain_ = {swapchain, vkDestroySwapchainKHR, device_.handle()};
    images_ = host::enumerate<VkImage>(vkGetSwapchainImagesKHR, device_.handle(), swapchain);

    drawn_.clear();
    while (drawn_.size() < images_.size()) {
        const VkSemaphoreCreateInfo semaphore_info{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
        VkSemaphore semaphore = VK_NULL_HANDLE;
        check(vkCreateSemaphore(device_.handle(), &semaphore_info, nullptr, &semaphore), "create a semaphore");
        drawn_.emplace_back(semaphore, vkDestroySemaphore, device_.handle());
    }
}

std::optional<uint32_t> Swapchain::acquire() {
    VkFence fence = acquired_;
    uint32_t index = 0;
    const VkResult result =
        vkAcquireNextImageKHR(device_.handle(), swapchain_, UINT64_MAX, VK_NULL_HANDLE, fence, &index);
    if (result == VK_ERROR_OUT_OF_DATE_KHR) return std::nullopt;
    check(result, "get an image from the window");
    check(vkWaitForFences(device_.handle(), 1, &fence, VK_TRUE, UINT64_MAX), "wait for the window");
    check(vkResetFences(device_.handle(), 1, &fence), "reset a fence");
    return index;
}

void Swapchain::present(const lmb_image& image, const host::Record& draw) {
    if (stale_ || image.extent.width != extent_.width || image.extent.height != extent_.height) rebuild(image.extent);
    const std::optional<uint32_t> index = acquire();
    if (!index) {
        stale_ = true;
        ring_.submit(draw);  // a screenshot may be waiting for it
        return;
    }

    VkImage target = images_[*index];
    VkSemaphore drawn = drawn_[*index];
    const auto draw_and_copy = [&](VkCommandBuffer commands) {
        draw(commands);
        change_layout(commands, target, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
        stretch(commands, image, target, {{}, extent_}, VK_FILTER_NEAREST);
        change_layout(commands, target, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
    };
    ring_.submit(draw_and_copy, drawn);

    VkSwapchainKHR swapchain = swapchain_;
    const VkPresentInfoKHR info{.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                .waitSemaphoreCount = 1,
                                .pWaitSemaphores = &drawn,
                                .swapchainCount = 1,
                                .pSwapchains = &swapchain,
                                .pImageIndices = &*index};
    const VkResult result = vkQueuePresentKHR(device_.queue(), &info);
    stale_ = result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR;
    if (!stale_) check(result, "show a frame");
}

}  // namespace lambent::shell
