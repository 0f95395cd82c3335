#pragma once

#include <map>

#include "gpu/image_table.hpp"
#include "scene/atlas_pages.hpp"
#include "scene/scene.hpp"

namespace lambent::scene {

// The host's images that kernels sample where they are.
class LentImages {
public:
    // Its place in the table, or NONE if the device cannot index one or it is full.
    uint add(const gpu::Device& device, const Texture& texture);
    void remove(uint place);
    // Makes a new table if the set has changed. If `for_anything`, it has its full length even while it is empty.
    void update(gpu::Graph& graph, bool for_anything);
    void add_to(gpu::Bundle& bundle) const;

private:
    // What tables point to, besides the host's images.
    struct Held {
        std::map<std::array<uint, 3>, gpu::Owned<VkSampler>> samplers;
        gpu::Image blank;
    };
    VkSampler sampler_for(const gpu::Device& device, const Texture& texture);

    RangeAllocator places_;
    std::map<uint, VkDescriptorImageInfo> images_;  // by place
    std::shared_ptr<Held> held_ = std::make_shared<Held>();
    std::shared_ptr<gpu::ImageTable> table_;  // null while it is out of date
    uint length_ = 1;
};

// Copies the host's image to the levels of an atlas, as 8-bit texels.
void copy_image(gpu::Graph& graph, const Texture& texture, std::span<const AtlasLevel> levels, const gpu::Image& atlas);

}  // namespace lambent::scene
