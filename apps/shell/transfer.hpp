// The two image commands that the canvas and the swapchain share.
#pragma once

#include <lambent/lambent.h>

namespace lambent::shell {

inline constexpr VkImageSubresourceRange whole_image{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};

// Waits for all earlier work, and holds back all later work.
inline void change_layout(VkCommandBuffer commands, VkImage image, VkImageLayout from, VkImageLayout to) {
    const VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                       .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                       .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                       .oldLayout = from,
                                       .newLayout = to,
                                       .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                       .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                       .image = image,
                                       .subresourceRange = whole_image};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0,
                         nullptr, 0, nullptr, 1, &barrier);
}

// Stretches all of `from` over a part of `to`, which is in the layout for transfers.
inline void stretch(VkCommandBuffer commands, const lmb_image& from, VkImage to, VkRect2D part, VkFilter filter) {
    const auto box = [](VkOffset3D(&corners)[2], const VkRect2D& rect) {
        corners[0] = {rect.offset.x, rect.offset.y, 0};
        corners[1] = {rect.offset.x + static_cast<int32_t>(rect.extent.width),
                      rect.offset.y + static_cast<int32_t>(rect.extent.height), 1};
    };
    const VkImageSubresourceLayers layer{.aspectMask = VK_IMAGE_ASPECT_COLOR_BIT, .layerCount = 1};
    VkImageBlit region{.srcSubresource = layer, .dstSubresource = layer};
    box(region.srcOffsets, {{}, from.extent});
    box(region.dstOffsets, part);
    vkCmdBlitImage(commands, from.image, from.layout_after, to, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region,
                   filter);
}

}  // namespace lambent::shell
