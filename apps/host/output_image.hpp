// An image for Lambent to draw into, and its way back to the CPU.
#pragma once

#include <lambent/lambent.h>

#include <optional>
#include <vector>

#include "host/buffer.hpp"
#include "host/device.hpp"

namespace lambent::host {

enum class PixelFormat {
    radiance,  // RGBA32F: linear, with no exposure
    display,   // RGBA8: exposed, tone-mapped sRGB
};

class OutputImage {
public:
    OutputImage(const Device& device, VkExtent2D extent, PixelFormat format, VkImageUsageFlags more_usage = 0);

    // For lmb_frame.output. Each frame discards what the image held and leaves it ready to be copied from.
    const lmb_image& target() const { return target_; }

    // RGBA, top row first, after all submitted work. Each is for the format of its name, once that has been drawn.
    std::vector<float> read_radiance() const;
    std::vector<uint8_t> read_display() const;

private:
    template <class Channel>
    std::vector<Channel> read(PixelFormat format) const;

    const Device& device_;
    Owned<VkDeviceMemory> memory_;
    Owned<VkImage> image_;
    Owned<VkImageView> view_;
    lmb_image target_;
    mutable std::optional<Buffer> pixels_;  // kept, since host memory is slow to allocate
};

}  // namespace lambent::host
