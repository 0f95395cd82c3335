// Puts finished images on a window.
#pragma once

#include <lambent/lambent.h>

#include "host/commands.hpp"
#include "shell/window.hpp"

namespace lambent::shell {

class Swapchain {
public:
    // Throws host::Error if the device cannot draw to this window.
    Swapchain(const host::Device& device, const Window& window);

    // Submits `draw`, which leaves `image` ready to be copied from, and shows that image over the whole window.
    void present(const lmb_image& image, const host::Record& draw);
    // Whether the last image may not have been shown as it should, because the window had changed.
    bool stale() const { return stale_; }

private:
    void rebuild(VkExtent2D window_extent);
    std::optional<uint32_t> acquire();

    const host::Device& device_;
    host::Owned<VkSurfaceKHR> surface_;
    VkSurfaceFormatKHR format_{};
    host::Owned<VkSwapchainKHR> swapchain_;
    VkExtent2D extent_{};
    std::vector<VkImage> images_;
    std::vector<host::Owned<VkSemaphore>> drawn_;  // one for each image
    host::Owned<VkFence> acquired_;
    bool stale_ = true;
    host::CommandRing ring_;  // last, as it waits for the GPU when destroyed
};

}  // namespace lambent::shell
