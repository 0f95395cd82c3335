#include "scene/host/images.hpp"

#include "scene/host/params.h"

namespace lambent::scene {

VkSampler LentImages::sampler_for(const gpu::Device& device, const Texture& texture) {
    constexpr VkSamplerAddressMode modes[] = {VK_SAMPLER_ADDRESS_MODE_REPEAT, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                              VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT};
    gpu::Owned<VkSampler>& sampler = held_->samplers[{texture.wrap.x, texture.wrap.y, texture.nearest}];
    if (*sampler) return *sampler;
    // Kernels blend between levels themselves.
    const VkSamplerCreateInfo info{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                   .magFilter = texture.nearest ? VK_FILTER_NEAREST : VK_FILTER_LINEAR,
                                   .minFilter = VK_FILTER_LINEAR,
                                   .mipmapMode = VK_SAMPLER_MIPMAP_MODE_NEAREST,
                                   .addressModeU = modes[texture.wrap.x],
                                   .addressModeV = modes[texture.wrap.y],
                                   .maxLod = VK_LOD_CLAMP_NONE};
    sampler = {device, device.CreateSampler, device.DestroySampler, info, "creating a sampler"};
    return *sampler;
}

uint LentImages::add(const gpu::Device& device, const Texture& texture) {
    const uint capacity = gpu::ImageTable::capacity(device);
    if (!texture.image || capacity == 1 || places_.next(1) >= capacity) return NONE;
    const uint place = places_.take(1);
    images_[place] = {sampler_for(device, texture), texture.image->view, texture.image->layout};
    table_.reset();
    return place;
}

void LentImages::remove(uint place) {
    places_.give({place, 1});
    images_.erase(place);
    table_.reset();
}

void LentImages::update(gpu::Graph& graph, bool for_anything) {
    if (table_) return;
    if (!held_->blank) held_->blank = graph.image({VK_FORMAT_R8G8B8A8_UNORM, uvec2(1), 0, false});
    length_ = for_anything || !images_.empty() ? gpu::ImageTable::capacity(graph.device()) : 1;
    std::vector all(
        length_, VkDescriptorImageInfo{*graph.backend()->nearest_sampler, held_->blank->view, VK_IMAGE_LAYOUT_GENERAL});
    for (const auto& [place, image] : images_) all[place] = image;
    table_ = std::make_shared<gpu::ImageTable>(graph.device(), all, held_);
}

void LentImages::add_to(gpu::Bundle& bundle) const {
    bundle.add({{"lent_textures", table_}});
    bundle.constants.emplace_back("LENT_TEXTURES", length_);
}

void copy_image(gpu::Graph& graph, const Texture& texture, std::span<const AtlasLevel> levels,
                const gpu::Image& atlas) {
    constexpr uint band_rows = 512;  // which bounds the buffer between the two
    const auto source = std::make_shared<gpu::Resource>();
    source->view = texture.image.value().view;
    source->layout = texture.image.value().layout;
    const gpu::Buffer texels =
        graph.allocate(sizeof(uint) * (texture.size.x + 2) * std::min(texture.size.y + 2, band_rows));
    for (uint level = 0; level < levels.size(); ++level) {
        const uvec2 size(levels[level].size);
        for (uint first = 0; first < size.y + 2; first += band_rows) {
            const Range rows{first, std::min(band_rows, size.y + 2 - first)};
            graph.compute("host/copy_image")
                .read("source", source)
                .write("texels", texels)
                .params(CopyImageParams{size, texture.wrap, level, texture.srgb, rows.first, rows.count})
                .dispatch(uvec2(size.x + 2, rows.count));
            graph.copy(texels, atlas, std::array{AtlasPages::region(levels[level], rows, 0)});
        }
    }
}

}  // namespace lambent::scene
