#include "scene/atlas_pages.hpp"

#include <algorithm>

namespace lambent::scene {

AtlasPages::Shelves::iterator AtlasPages::find_shelf(uvec2 size) {
    const auto found = std::ranges::find_if(shelves_, [&](const auto& each) {
        const Shelf& shelf = each.second;
        return shelf.height >= size.y && shelf.height < 2 * size.y && shelf.columns.next(size.x) + size.x <= side_;
    });
    if (found != shelves_.end()) return found;
    uint layer = 0;
    while (layer < rows_.size() && rows_[layer].next(size.y) + size.y > side_) ++layer;
    if (layer == rows_.size()) rows_.emplace_back();
    return shelves_.emplace(std::pair(layer, rows_[layer].take(size.y)), Shelf{size.y}).first;
}

void AtlasPages::take(AtlasLevel& level) {
    const uvec2 size = uvec2(level.size) + 2u;
    side_ = std::max({side_, size.x, size.y});
    auto& [place, shelf] = *find_shelf(size);
    const uvec2 corner(shelf.columns.take(size.x), place.second);
    level.corner = vec2(corner) + 1.0f;
    level.layer = static_cast<float>(place.first);
    used_ = glm::max(used_, uvec3(corner + size, place.first + 1));
}

void AtlasPages::give(const AtlasLevel& level) {
    const uvec3 corner(level.corner - 1.0f, level.layer);
    Shelf& shelf = shelves_.at({corner.z, corner.y});
    shelf.columns.give({corner.x, static_cast<uint>(level.size.x) + 2});
    if (shelf.columns.end() > 0) return;
    rows_[corner.z].give({corner.y, shelf.height});
    shelves_.erase({corner.z, corner.y});
}

void AtlasPages::fit(gpu::Graph& graph) {
    uvec3 extent = used_;
    if (image_) {
        const uvec3 held(image_->shape.size, image_->shape.layers);
        if (glm::all(glm::lessThanEqual(used_, held))) return;
        // What has grown once is likely to again.
        const uvec3 roomy(glm::min(uvec2(held) * 2u, side_), held.z + held.z / 4);
        extent = glm::mix(held, glm::max(used_, roomy), glm::greaterThan(used_, held));
    }
    const gpu::Image old = std::exchange(image_, graph.image({format_, extent, extent.z, false}));
    if (old) graph.copy(old, image_);
}

VkBufferImageCopy AtlasPages::region(const AtlasLevel& level, Range rows, size_t offset) {
    const ivec2 corner = ivec2(level.corner) - 1;
    return {.bufferOffset = offset,
            .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, static_cast<uint>(level.layer), 1},
            .imageOffset = {corner.x, corner.y + static_cast<int>(rows.first), 0},
            .imageExtent = {static_cast<uint>(level.size.x) + 2, rows.count, 1}};
}

}  // namespace lambent::scene
