#pragma once

#include <span>
#include <vector>

#include "gpu/resource.hpp"

namespace lambent::gpu {

// An array of sampled images, which is a kernel's second descriptor set. It never changes, so frames in flight share
// it. More than one image needs descriptor indexing.
class ImageTable : public Resource {
public:
    // The table keeps `owner` alive.
    ImageTable(const Device& device, std::span<const VkDescriptorImageInfo> images, std::shared_ptr<const void> owner);

    // The longest table that leaves room for a kernel's own images.
    static uint capacity(const Device& device);

private:
    std::shared_ptr<const void> owner_;
    Owned<VkDescriptorSetLayout> layout_;
    Owned<VkDescriptorPool> pool_;
};

}  // namespace lambent::gpu
