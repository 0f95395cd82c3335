// Buffers whose transfers wait for the GPU: simple, and not for use within a frame.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "host/device.hpp"

namespace lambent::host {

enum class Memory { device, host };

class Buffer {
public:
    // Transfers in both directions are added to `usage`.
    Buffer(const Device& device, VkDeviceSize size_bytes, VkBufferUsageFlags usage, Memory memory = Memory::device);

    VkBuffer handle() const { return buffer_; }
    VkDeviceSize size_bytes() const { return size_bytes_; }
    // Needs VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT, and the feature of that name.
    VkDeviceAddress address() const;

    // Both start at the buffer's first byte.
    void upload(std::span<const std::byte> bytes);
    void download(std::span<std::byte> bytes) const;

    template <class T>
    void upload(const std::vector<T>& items) {
        upload(std::as_bytes(std::span(items)));
    }

    template <class T>
    std::vector<T> download() const {
        std::vector<T> items(size_bytes_ / sizeof(T));
        download(std::as_writable_bytes(std::span(items)));
        return items;
    }

private:
    void check_fits(size_t transfer_bytes) const;
    void copy(const Buffer& from, const Buffer& to, VkDeviceSize transfer_bytes) const;

    const Device* device_;
    VkDeviceSize size_bytes_;
    Owned<VkDeviceMemory> memory_;
    Owned<VkBuffer> buffer_;
    void* mapped_ = nullptr;  // for Memory::host
};

}  // namespace lambent::host
