#include "host/output_image.hpp"

#include "host/commands.hpp"
#include "host/error.hpp"

namespace lambent::host {
namespace {

VkFormat to_vulkan(PixelFormat format) {
    return format == PixelFormat::radiance ? VK_FORMAT_R32G32B32A32_SFLOAT : VK_FORMAT_R8G8B8A8_UNORM;
}

}  // namespace

OutputImage::OutputImage(const Device& device, VkExtent2D extent, PixelFormat format, VkImageUsageFlags more_usage)
    : device_(device),
      target_{.format = to_vulkan(format),
              .extent = extent,
              .layout_before = VK_IMAGE_LAYOUT_UNDEFINED,
              .layout_after = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL} {
    const VkImageCreateInfo image_info{
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = target_.format,
        .extent = {extent.width, extent.height, 1},
        .mipLevels = 1,
        .arrayLayers = 1,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | more_usage};
    check(vkCreateImage(device.handle(), &image_info, nullptr, &target_.image), "create the output image");
    image_ = {target_.image, vkDestroyImage, device.handle()};

    VkMemoryRequirements requirements{};
    vkGetImageMemoryRequirements(device.handle(), image_, &requirements);
    memory_ = device.allocate(requirements, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    check(vkBindImageMemory(device.handle(), image_, memory_, 0), "bind the output image's memory");

    const VkImageViewCreateInfo view_info{
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image_,
        .viewType = VK_IMAGE_VIEW_TYPE_2D,
        .format = target_.format,
        .subresourceRange = {.aspectMask = VK_IMAGE_ASPECT_COLOR_BIT, .levelCount = 1, .layerCount = 1}};
    check(vkCreateImageView(device.handle(), &view_info, nullptr, &target_.view), "create the output image's view");
    view_ = {target_.view, vkDestroyImageView, device.handle()};
}

template <class Channel>
std::vector<Channel> OutputImage::read(PixelFormat format) const {
    if (to_vulkan(format) != target_.format) {
        throw Error("the output image was created with the other pixel format");
    }
    const auto [width, height] = target_.extent;
    if (!pixels_) pixels_.emplace(device_, 4 * sizeof(Channel) * width * height, 0, Memory::host);
    const VkBufferImageCopy region{.imageSubresource = {.aspectMask = VK_IMAGE_ASPECT_COLOR_BIT, .layerCount = 1},
                                   .imageExtent = {width, height, 1}};
    run_now(device_, [&](VkCommandBuffer commands) {
        vkCmdCopyImageToBuffer(commands, image_, target_.layout_after, pixels_->handle(), 1, &region);
    });
    return pixels_->download<Channel>();
}

std::vector<float> OutputImage::read_radiance() const {
    return read<float>(PixelFormat::radiance);
}

std::vector<uint8_t> OutputImage::read_display() const {
    return read<uint8_t>(PixelFormat::display);
}

}  // namespace lambent::host
