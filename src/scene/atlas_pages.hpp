#pragma once

#include <map>

#include "gpu/graph.hpp"
#include "scene/types.h"

namespace lambent::scene {

// An array image whose layers are shared out in shelves. It grows as needed, and uses freed room again.
class AtlasPages {
public:
    explicit AtlasPages(VkFormat format) : format_(format) {}

    // Gives a level of this size its corner and layer. Taking the tallest first packs best.
    void take(AtlasLevel& level);
    void give(const AtlasLevel& level);
    // Makes the image hold all that has been taken, and keeps what it held.
    void fit(gpu::Graph& graph);
    const gpu::Image& image() const { return image_; }

    // Where rows of a level go, gutter included, from `offset` in a buffer.
    static VkBufferImageCopy region(const AtlasLevel& level, Range rows, size_t offset);

private:
    struct Shelf {
        uint height;
        RangeAllocator columns;
    };
    using Shelves = std::map<std::pair<uint, uint>, Shelf>;  // by layer and top row
    Shelves::iterator find_shelf(uvec2 size);

    VkFormat format_;
    uint side_ = 4 * (1024 + 2);  // room for four 1024-texel textures with their gutters
    uvec3 used_{1};
    std::vector<RangeAllocator> rows_;  // by layer
    Shelves shelves_;
    gpu::Image image_;
};

}  // namespace lambent::scene
