#include "scene/texture_atlas.hpp"

#include <algorithm>

#include "core/parallel.hpp"
#include "scene/texels.hpp"

namespace lambent::scene {

// Gives it levels, which have sizes but no places yet.
void TextureAtlas::admit(const gpu::Device& device, const Texture& texture, uint slot, lmb_texture handle) {
    std::vector<AtlasLevel> levels{{.size = texture.size}};
    while (texture.image ? levels.size() < texture.image->mip_levels : levels.back().size != vec2(1.0f)) {
        const uvec2 size(levels.back().size);
        levels.push_back({.size = texture.image ? glm::max(size / 2u, 1u) : halve(size)});  // Vulkan rounds down
    }
    const auto count = static_cast<uint>(levels.size());
    residents_[slot] = {handle, {level_ranges_.take(count), count}};
    levels_.resize(std::max<size_t>(levels_.size(), level_ranges_.end()));
    std::ranges::copy(levels, levels_of(slot).begin());
    entries_[slot] = {residents_[slot].levels.first, count, texture.srgb, texture.nearest, texture.wrap,
                      lent_.add(device, texture)};
}

void TextureAtlas::evict(uint slot) {
    const AtlasTexture& entry = entries_[slot];
    if (entry.lent != NONE) {
        lent_.remove(entry.lent);
    } else {
        for (const AtlasLevel& level : levels_of(slot)) pages_[entry.srgb].give(level);
    }
    level_ranges_.give(std::exchange(residents_[slot], {}).levels);
}

void TextureAtlas::send(gpu::Graph& graph, std::span<const Chain> chains) {
    std::vector<std::pair<const Texture*, size_t>> sources;  // and their offsets
    std::array<std::vector<VkBufferImageCopy>, 2> regions;
    size_t bytes = 0;
    for (const auto& [slot, handle, first_level, levels] : chains) {
        if (residents_[slot].handle != handle) continue;
        uint level = first_level;
        for (const Texture& texels : levels) {
            const uvec2 size = texels.size + 2u;
            regions[texels.srgb].push_back(AtlasPages::region(levels_of(slot)[level++], {0, size.y}, bytes));
            sources.emplace_back(&texels, std::exchange(bytes, bytes + sizeof(uint) * size.x * size.y));
        }
        entries_[slot].level_count = level;
    }
    graph.append<AtlasTexture>(entry_table_, 0, entries_);
    if (sources.empty()) return;
    const gpu::Buffer staging = graph.staging(bytes);
    parallel_for(sources.size(), [&](size_t i) {
        copy_with_gutter(*sources[i].first, static_cast<std::byte*>(staging->mapped) + sources[i].second);
    });
    for (size_t srgb = 0; srgb < regions.size(); ++srgb) {
        if (!regions[srgb].empty()) graph.copy(staging, pages_[srgb].image(), regions[srgb]);
    }
}

void TextureAtlas::update(gpu::Graph& graph, const Scene& scene, bool for_anything) {
    const Slots<Texture>& textures = scene.textures();
    residents_.resize(textures.size());
    entries_.resize(textures.size());
    const std::vector<uint> changed = textures.changed_since(std::exchange(stamp_, textures.stamp()));
    for (const uint slot : changed) {
        if (residents_[slot].handle != 0 && residents_[slot].handle != textures.handle_at(slot)) evict(slot);
    }
    std::vector<std::pair<uint, uint>> unplaced;  // levels, and their atlases
    for (const uint slot : changed) {
        if (residents_[slot].handle == textures.handle_at(slot)) continue;
        admit(graph.device(), textures[slot], slot, textures.handle_at(slot));
        const Range levels = residents_[slot].levels;
        for (uint i = levels.first; entries_[slot].lent == NONE && i < levels.end(); ++i)
            unplaced.emplace_back(i, entries_[slot].srgb);
    }
    std::ranges::stable_sort(unplaced, std::greater(), [&](const auto& each) { return levels_[each.first].size.y; });
    for (const auto& [level, srgb] : unplaced) pages_[srgb].take(levels_[level]);
    for (AtlasPages& pages : pages_) pages.fit(graph);
    graph.append<AtlasLevel>(level_table_, 0, levels_);
    lent_.update(graph, for_anything);

    std::vector<Chain> first_levels;
    for (const uint slot : changed) {
        const Texture& texture = textures[slot];
        if (texture.image && entries_[slot].lent == NONE)
            copy_image(graph, texture, levels_of(slot), pages_[texture.srgb].image());
        if (!texture.rgba) continue;
        first_levels.push_back({slot, residents_[slot].handle, 0, {texture}});
        if (texture.size != uvec2(1)) unfiltered_.push_back(residents_[slot].handle);
    }
    send(graph, first_levels);
}

bool TextureAtlas::add_mips(gpu::Graph& graph, const Scene& scene, bool background) {
    if (!mips_.valid() && !unfiltered_.empty()) {
        std::vector<Chain> chains;
        for (const lmb_texture handle : std::exchange(unfiltered_, {})) {
            if (!scene.textures().contains(handle)) continue;
            const uint slot = scene.textures().slot_of(handle);
            chains.push_back({slot, handle, 1, {scene.textures()[slot]}});
        }
        mips_ = start_job(background, [chains = std::move(chains)]() mutable {
            parallel_for(chains.size(), [&](size_t i) { chains[i].levels = smaller_levels(chains[i].levels[0]); });
            return std::move(chains);
        });
    }
    if (!mips_.valid() || is_running(mips_)) return false;
    send(graph, mips_.get());
    return true;
}

void TextureAtlas::add_to(gpu::Bundle& bundle) const {
    bundle.add({{"data_atlas", pages_[0].image()},
                {"color_atlas", pages_[1].image()},
                {"textures", entry_table_},
                {"texture_levels", level_table_}});
    lent_.add_to(bundle);
}

}  // namespace lambent::scene
