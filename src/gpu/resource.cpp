#include "gpu/resource.hpp"

#include "core/error.hpp"

namespace lambent::gpu {

void require_fit(const Device& device, VkDeviceSize bytes, VkDeviceSize limit, std::string_view name) {
    if (bytes <= limit) return;
    fail(LMB_ERROR_UNSUPPORTED, "this needs a buffer of {} MiB for its {}, but {} allows {} MiB",
         ((bytes - 1) >> 20) + 1, name, device.properties.deviceName, limit >> 20);
}

void require_holds(const Device& device, VkBuffer buffer, VkDeviceSize offset, VkDeviceSize bytes, const char* what) {
    VkMemoryRequirements memory;
    device.GetBufferMemoryRequirements(device.handle, buffer, &memory);
    require(offset <= memory.size && bytes <= memory.size - offset,
            "{} takes {} bytes from offset {}, but its buffer has only {}", what, bytes, offset, memory.size);
}

void require_batch(const Device& device, uint32_t count, VkBuffer in, size_t in_bytes_each, VkBuffer out,
                   size_t out_bytes_each, const char* what) {
    if (count == 0) return;
    require(in && out, "{}'s buffers are null", what);
    require_holds(device, in, 0, count * in_bytes_each, what);
    require_holds(device, out, 0, count * out_bytes_each, what);
    const VkPhysicalDeviceLimits& limits = device.properties.limits;
    const uint64_t most = std::min<uint64_t>(uint64_t{LIST_GROUP} * limits.maxComputeWorkGroupCount[0],
                                             limits.maxStorageBufferRange / std::max(in_bytes_each, out_bytes_each));
    if (count > most)
        fail(LMB_ERROR_UNSUPPORTED, "{} has {} items, but {} takes {}", what, count, device.properties.deviceName,
             most);
}

Resource::Resource(Device& device, Account account, VkDeviceSize size, Memory memory) : bytes(size) {
    VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                            .size = size,
                            .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    if (memory == Memory::device) {
        info.usage |= VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                      VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT |
                      VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT;
    }
    if (memory == Memory::device && device.extras.ray_query) {
        info.usage |= VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT |
                      VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR |
                      VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR;
    }
    buffer_ = {device, device.CreateBuffer, device.DestroyBuffer, info, "creating a buffer"};
    buffer = *buffer_;

    VkMemoryRequirements needs;
    device.GetBufferMemoryRequirements(device.handle, buffer, &needs);
    allocate(device, account, needs, memory);
    check(device.BindBufferMemory(device.handle, buffer, memory_.memory, memory_.offset), "binding a buffer");
    mapped = memory_.mapped;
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
    info.usage |= desc.storage ? VK_IMAGE_USAGE_STORAGE_BIT : VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    image_ = {device, device.CreateImage, device.DestroyImage, info, "creating an image"};
    image = *image_;

    VkMemoryRequirements needs;
    device.GetImageMemoryRequirements(device.handle, image, &needs);
    allocate(device, account, needs, Memory::device);
    check(device.BindImageMemory(device.handle, image, memory_.memory, memory_.offset), "binding an image");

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

Resource::Allocation::~Allocation() {
    if (!device) return;
    device->release(*this);
    device->allocated_bytes[static_cast<int>(account)] -= counted_bytes;
}

const VkBufferView& Resource::texels(const Device& device) {
    if (!*texels_) {
        require_fit(device, bytes, VkDeviceSize{device.properties.limits.maxTexelBufferElements} * sizeof(uvec4),
                    "geometry");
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
    lmb_allocation_request request{needs, host, VK_MEMORY_PROPERTY_HOST_CACHED_BIT};
    if (memory == Memory::device) {
        device.require_budget(needs.size);
        request = {needs, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, 0, image != VK_NULL_HANDLE};
        if (buffer && device.extras.ray_query) request.flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT;
    }
    static_cast<lmb_allocation&>(memory_) = device.allocate(request);
    memory_.device = &device;
    memory_.account = account;
    memory_.counted_bytes = memory == Memory::device ? needs.size : 0;
    device.allocated_bytes[static_cast<int>(account)] += memory_.counted_bytes;
}

}  // namespace lambent::gpu
