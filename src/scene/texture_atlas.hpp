#pragma once

#include <future>

#include "scene/host/images.hpp"

namespace lambent::scene {

// Every mip level of every texture, packed into two array images: one sRGB, one linear. Core Vulkan 1.2 does not
// promise that a kernel can index an array of images; where it can, the host's own images stay where they are.
class TextureAtlas {
public:
    // Follows the scene's textures. A new one shows its first level until `add_mips` has brought the others.
    void update(gpu::Graph& graph, const Scene& scene, bool for_anything);
    // Makes those levels, on another thread if `background`. Returns whether any have come.
    bool add_mips(gpu::Graph& graph, const Scene& scene, bool background);
    void add_to(gpu::Bundle& bundle) const;

private:
    struct Resident {
        lmb_texture handle = 0;
        Range levels;
    };
    // Some levels of one texture.
    struct Chain {
        uint slot;
        lmb_texture handle;
        uint first_level;
        std::vector<Texture> levels;
    };
    std::span<AtlasLevel> levels_of(uint slot) {
        return std::span(levels_).subspan(residents_[slot].levels.first, residents_[slot].levels.count);
    }
    void admit(const gpu::Device& device, const Texture& texture, uint slot, lmb_texture handle);
    void evict(uint slot);
    void send(gpu::Graph& graph, std::span<const Chain> chains);

    uint64_t stamp_ = 0;
    std::vector<Resident> residents_;  // by texture, like the next
    std::vector<AtlasTexture> entries_;
    std::vector<AtlasLevel> levels_;
    RangeAllocator level_ranges_;
    std::array<AtlasPages, 2> pages_{AtlasPages(VK_FORMAT_R8G8B8A8_UNORM), AtlasPages(VK_FORMAT_R8G8B8A8_SRGB)};
    LentImages lent_;
    std::vector<lmb_texture> unfiltered_;
    std::future<std::vector<Chain>> mips_;
    gpu::Buffer entry_table_;
    gpu::Buffer level_table_;
};

}  // namespace lambent::scene
