#pragma once

#include <memory>
#include <string_view>

#include "gpu/device.hpp"
#include "gpu/shared.h"

namespace lambent::gpu {

struct ImageDesc {
    VkFormat format;
    uvec2 size;
    uint layers = 0;      // 0 for a plain 2D image, else an array
    bool storage = true;  // whether kernels write it; all images can be sampled
};

// A buffer, an image, or another thing that kernels bind. Shared, because each frame in flight keeps alive what it
// uses.
class Resource {
public:
    enum class Memory { device, host };

    Resource(Device& device, Account account, VkDeviceSize size, Memory memory);
    Resource(Device& device, Account account, const ImageDesc& desc);
    // The host's own objects.
    Resource(VkBuffer borrowed, VkDeviceSize size) : buffer(borrowed), bytes(size) {}
    explicit Resource(const lmb_image& borrowed);
    Resource() = default;
    Resource(const Resource&) = delete;
    Resource& operator=(const Resource&) = delete;
    virtual ~Resource() = default;

    // The buffer as an array of uvec4 texels.
    const VkBufferView& texels(const Device& device);

    VkBuffer buffer{};
    VkDeviceSize bytes = 0;
    void* mapped = nullptr;  // for host memory

    VkImage image{};
    VkImageView view{};
    ImageDesc shape{};
    VkImageLayout layout = VK_IMAGE_LAYOUT_GENERAL;
    VkSampler sampler{};  // null for the graph's choice

    VkAccelerationStructureKHR structure{};

    // Of an ImageTable.
    VkDescriptorSet set{};
    VkDescriptorSetLayout set_layout{};

    // The graph's barrier count when this was last read and written: an access needs a barrier if none came since.
    uint64_t read_epoch = 0;
    uint64_t write_epoch = 0;
    uint64_t kept_for = 0;  // the latest recording that keeps it alive

private:
    struct Allocation : lmb_allocation {
        Device* device = nullptr;
        Account account{};
        uint64_t counted_bytes = 0;
        ~Allocation();
    };
    void allocate(Device& device, Account account, const VkMemoryRequirements& needs, Memory memory);

    Allocation memory_{};
    Owned<VkBuffer> buffer_;
    Owned<VkBufferView> texels_;
    Owned<VkImage> image_;
    Owned<VkImageView> view_;
};

// Refuses a buffer that is larger than one of the device's limits.
void require_fit(const Device& device, VkDeviceSize bytes, VkDeviceSize limit, std::string_view name);

// Refuses to use more of the host's buffer than its memory holds. Vulkan does not tell a buffer's exact size.
void require_holds(const Device& device, VkBuffer buffer, VkDeviceSize offset, VkDeviceSize bytes, const char* what);

// Likewise for a batch of `count` items, which a kernel reads from `in` and writes to `out`, one a thread.
void require_batch(const Device& device, uint32_t count, VkBuffer in, size_t in_bytes_each, VkBuffer out,
                   size_t out_bytes_each, const char* what);

using Buffer = std::shared_ptr<Resource>;
using Image = std::shared_ptr<Resource>;

// Last frame's copy of something and this frame's.
struct History {
    std::shared_ptr<Resource> previous;
    std::shared_ptr<Resource> current;
    void advance() { std::swap(previous, current); }
};

constexpr VkImageSubresourceRange whole_image{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, VK_REMAINING_ARRAY_LAYERS};

}  // namespace lambent::gpu
