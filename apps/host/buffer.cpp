#include "host/buffer.hpp"

#include <fmt/core.h>

#include <cstring>

#include "host/commands.hpp"
#include "host/error.hpp"

namespace lambent::host {

Buffer::Buffer(const Device& device, VkDeviceSize size_bytes, VkBufferUsageFlags usage, Memory memory)
    : device_(&device), size_bytes_(size_bytes) {
    const VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                  .size = size_bytes,
                                  .usage = usage | VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    VkBuffer buffer = VK_NULL_HANDLE;
    check(vkCreateBuffer(device.handle(), &info, nullptr, &buffer), "create a buffer");
    buffer_ = {buffer, vkDestroyBuffer, device.handle()};

    VkMemoryRequirements requirements{};
    vkGetBufferMemoryRequirements(device.handle(), buffer, &requirements);
    const VkMemoryAllocateFlags flags =
        usage & VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT ? VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT : 0;
    if (memory == Memory::host) {
        // The CPU reads uncached memory many times slower.
        const auto mappable = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
        memory_ = device.allocate(requirements, mappable, VK_MEMORY_PROPERTY_HOST_CACHED_BIT, flags);
        check(vkMapMemory(device.handle(), memory_, 0, VK_WHOLE_SIZE, 0, &mapped_), "map a buffer");
    } else {
        memory_ = device.allocate(requirements, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, 0, flags);
    }
    check(vkBindBufferMemory(device.handle(), buffer, memory_, 0), "bind a buffer's memory");
}

VkDeviceAddress Buffer::address() const {
    const VkBufferDeviceAddressInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, .buffer = buffer_};
    return vkGetBufferDeviceAddress(device_->handle(), &info);
}

void Buffer::upload(std::span<const std::byte> bytes) {
    check_fits(bytes.size());
    if (bytes.empty()) {
        return;
    }
    if (mapped_ != nullptr) {
        std::memcpy(mapped_, bytes.data(), bytes.size());
        return;
    }
    Buffer staging(*device_, bytes.size(), 0, Memory::host);
    staging.upload(bytes);
    copy(staging, *this, bytes.size());
}

void Buffer::download(std::span<std::byte> bytes) const {
    check_fits(bytes.size());
    if (bytes.empty()) {
        return;
    }
    if (mapped_ != nullptr) {
        std::memcpy(bytes.data(), mapped_, bytes.size());
        return;
    }
    const Buffer staging(*device_, bytes.size(), 0, Memory::host);
    copy(*this, staging, bytes.size());
    staging.download(bytes);
}

void Buffer::check_fits(size_t transfer_bytes) const {
    if (transfer_bytes > size_bytes_) {
        throw Error(fmt::format("cannot transfer {} bytes with a buffer of {}", transfer_bytes, size_bytes_));
    }
}

void Buffer::copy(const Buffer& from, const Buffer& to, VkDeviceSize transfer_bytes) const {
    run_now(*device_, [&](VkCommandBuffer commands) {
        const VkBufferCopy region{.size = transfer_bytes};
        vkCmdCopyBuffer(commands, from.handle(), to.handle(), 1, &region);
    });
}

}  // namespace lambent::host
