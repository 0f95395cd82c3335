// The engine's Vulkan 1.3 device, and the resources that last as long as it does.
#pragma once

#include <vulkan/vulkan.h>

#include <array>
#include <functional>
#include <vector>

constexpr uint32_t frames_in_flight = 2;

void check(VkResult result);

struct Image {
    VkImage image;
    VkImageView view;
    VkFormat format;
    VkExtent2D extent;
    VkImageAspectFlags aspect;
};

// In memory that the CPU can reach.
struct Buffer {
    VkBuffer buffer;
    void* data;
};

class Gpu {
public:
    using EnableFeatures = void (*)(VkPhysicalDeviceFeatures*, VkPhysicalDeviceVulkan12Features*);

    explicit Gpu(EnableFeatures enable_features);
    Gpu(const Gpu&) = delete;
    Gpu& operator=(const Gpu&) = delete;
    ~Gpu();

    Image image(VkFormat format, VkExtent2D extent, VkImageUsageFlags usage);
    Buffer buffer(size_t bytes, VkBufferUsageFlags usage);

    // Makes an object, and destroys it with the device.
    template <class Info, class Handle>
    Handle make(VkResult(VKAPI_PTR* create)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                void(VKAPI_PTR* destroy)(VkDevice, Handle, const VkAllocationCallbacks*), const Info& info) {
        Handle handle{};
        check(create(device, &info, nullptr, &handle));
        at_exit([=, this] { destroy(device, handle, nullptr); });
        return handle;
    }
    void at_exit(std::function<void()> cleanup) { cleanups_.push_back(std::move(cleanup)); }

    // Waits for the frame before last, then records one and submits it.
    void submit(const std::function<void(VkCommandBuffer)>& record);

    VkInstance instance{};
    VkPhysicalDevice physical_device{};
    VkDevice device{};
    uint32_t queue_family = 0;

private:
    void choose_device();
    VkDeviceMemory allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags properties);

    VkQueue queue_{};
    std::array<VkCommandBuffer, frames_in_flight> commands_{};
    std::array<VkFence, frames_in_flight> fences_{};
    uint64_t frame_ = 0;
    std::vector<std::function<void()>> cleanups_;
};
