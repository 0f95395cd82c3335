#include "gpu/resource.hpp"

#include "core/error.hpp"

namespace lambent::gpu {

void require_fit(const Device& device, VkDeviceSize bytes, VkDeviceSize limit) {
    if (bytes <= limit) return;
    fail(LMB_ERROR_UNSUPPORTED, "this needs a buffer of {} MiB, but {} allows {} MiB", bytes >> 20,
         device.properties.deviceName, limit >> 20);
}

Resource::Resource(Device& device, Account account, VkDeviceSize size, Memory memory) : bytes(size) {
    VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                            .size = size,
                            .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    if (memory == Memory::device) {
        info.usage |= VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                      VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT;
    }
    buffer_ = {device, device.CreateBuffer, device.DestroyBuffer, info, "creating a buffer"};
    buffer = *buffer_;

    VkMemoryRequirements needs;
    device.GetBufferMemoryRequirements(device.handle, buffer, &needs);
    allocate(device, account, needs, memory);
    check(device.BindBufferMemory(device.handle, buffer, *memory_, 0), "binding a buffer");
    if (memory == Memory::host) {
        check(device.MapMemory(device.handle, *memory_, 0, VK_WHOLE_SIZE, 0, &mapped), "mapping a buffer");
    }
}

Resource::Resource(Device& device, Account account, const ImageDesc& desc) : shape(desc) {
    const VkPhysicalDeviceLimits& limits = device.properties.limits;
    if (std::max(desc.size.x, desc.size.y) > limits.maxImageDimension2D || desc.layers > limits.maxImageArrayLayers) {
        fail(LMB_ERROR_UNSUPPORTED,
             "this needs an image of {}x{} with {} layers, but {} allows {} a side and {} layers", desc.size.x,
             desc.size.y, std::max(desc.layers, 1u), device.properties.deviceName, limits.maxImageDimension2D,
             limits.maxImageArrayLayers);
    }
    VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                           .imageType = VK_IMAGE_TYPE_2D,
                           .format = desc.format,
                           .extent = {desc.size.x, desc.size.y, 1},
                           .mipLevels = 1,
                           .arrayLayers = std::max(desc.layers, 1u),
                           .samples = VK_SAMPLE_COUNT_1_BIT,
                           .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    if (desc.storage) info.usage |= VK_IMAGE_USAGE_STORAGE_BIT;
    image_ = {device, device.CreateImage, device.DestroyImage, info, "creating an image"};
    image = *image_;

    VkMemoryRequirements needs;
    device.GetImageMemoryRequirements(device.handle, image, &needs);
    allocate(device, account, needs, Memory::device);
    check(device.BindImageMemory(device.handle, image, *memory_, 0), "binding an image");

    const VkImageViewCreateInfo view_info{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                          .image = image,
                                          .viewType = desc.layers ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D,
                                          .format = desc.format,
                                          .subresourceRange = whole_image};
    view_ = {device, device.CreateImageView, device.DestroyImageView, view_info, "creating an image view"};
    view = *view_;
}

Resource::Resource(const lmb_image& borrowed)
    : image(borrowed.image),
      view(borrowed.view),
      shape{borrowed.format, {borrowed.extent.width, borrowed.extent.height}} {}

Resource::~Resource() {
    if (account_bytes_) *account_bytes_ -= allocated_;
}

const VkBufferView& Resource::texels(const Device& device) {
    if (!*texels_) {
        require_fit(device, bytes, VkDeviceSize{device.properties.limits.maxTexelBufferElements} * sizeof(uvec4));
        const VkBufferViewCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                                          .buffer = buffer,
                                          .format = VK_FORMAT_R32G32B32A32_UINT,
                                          .range = VK_WHOLE_SIZE};
        texels_ = {device, device.CreateBufferView, device.DestroyBufferView, info, "creating a buffer view"};
    }
    return *texels_;
}

void Resource::allocate(Device& device, Account account, const VkMemoryRequirements& needs, Memory memory) {
    constexpr VkMemoryPropertyFlags host = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    const uint32_t type = memory == Memory::host
                              ? device.memory_type(needs.memoryTypeBits, host, VK_MEMORY_PROPERTY_HOST_CACHED_BIT)
                              : device.memory_type(needs.memoryTypeBits, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    const VkMemoryAllocateInfo info{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size, type};
    memory_ = {device, device.AllocateMemory, device.FreeMemory, info, "allocating device memory"};
    if (memory == Memory::device) {
        allocated_ = needs.size;
        account_bytes_ = &device.allocated_bytes[static_cast<int>(account)];
        *account_bytes_ += allocated_;
    }
}

}  // namespace lambent::gpu
