#include "scene/texture_atlas.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <glm/gtc/color_space.hpp>

#include "core/parallel.hpp"

namespace lambent::scene {
namespace {

// Room for four 1024-texel textures with their gutters, or two of 2048.
constexpr uint usual_page_side = 4 * (1024 + 2);

// Tables between bytes and linear values.
struct Transfer {
    static constexpr size_t steps = 8192;
    std::array<float, 256> decode{};
    std::array<uint8_t, steps + 1> encode{};

    explicit Transfer(bool srgb) {
        for (size_t i = 0; i < decode.size(); ++i) {
            const vec3 value(static_cast<float>(i) / 255.0f);
            decode[i] = (srgb ? glm::convertSRGBToLinear(value) : value).x;
        }
        for (size_t i = 0; i < encode.size(); ++i) {
            const vec3 value(static_cast<float>(i) / steps);
            encode[i] = static_cast<uint8_t>(std::lround(255.0f * (srgb ? glm::convertLinearToSRGB(value) : value).x));
        }
    }
};

const Transfer& transfer(bool srgb) {
    static const std::array tables{Transfer(false), Transfer(true)};
    return tables[srgb];
}

size_t wrap(int x, uint size, uint mode) {
    const auto n = static_cast<int>(size);
    if (mode == WRAP_CLAMP) return std::clamp(x, 0, n - 1);
    const int period = mode == WRAP_MIRROR ? 2 * n : n;
    const int phase = (x % period + period) % period;
    return phase < n ? phase : period - 1 - phase;
}

const uint8_t* texel_at(const Texture& texture, ivec2 texel) {
    const size_t row = wrap(texel.y, texture.size.y, texture.wrap.y);
    return &texture.rgba[4 * (row * texture.size.x + wrap(texel.x, texture.size.x, texture.wrap.x))];
}

uvec2 halve(uvec2 size) {
    return (size + 1u) / 2u;
}

// A box filter in linear light.
Texture next_level(const Texture& source) {
    Texture level{halve(source.size), {}, source.srgb, source.nearest, source.wrap};
    level.rgba.resize(size_t{4} * level.size.x * level.size.y);
    const std::array curves{&transfer(source.srgb), &transfer(false)};
    uint8_t* out = level.rgba.data();
    for (size_t y = 0; y < level.size.y; ++y) {
        const size_t top = y * source.size.y / level.size.y;
        const uint8_t* upper = &source.rgba[4 * top * source.size.x];
        const uint8_t* lower = &source.rgba[4 * std::min<size_t>(top + 1, source.size.y - 1) * source.size.x];
        for (uint x = 0; x < level.size.x; ++x) {
            const uint left = x * source.size.x / level.size.x;
            const uint right = std::min(left + 1, source.size.x - 1);
            for (uint channel = 0; channel < 4; ++channel) {
                const Transfer& curve = *curves[channel == 3];
                const float sum = curve.decode[upper[4 * left + channel]] + curve.decode[upper[4 * right + channel]] +
                                  curve.decode[lower[4 * left + channel]] + curve.decode[lower[4 * right + channel]];
                *out++ = curve.encode[(static_cast<size_t>(sum * (Transfer::steps / 2.0f)) + 1) / 2];
            }
        }
    }
    return level;
}

// Places the levels on shelves, tallest first, and returns the size and layer count of the image that holds them.
uvec3 pack(std::vector<AtlasLevel*> levels) {
    std::ranges::stable_sort(levels, std::greater(), [](const AtlasLevel* level) { return level->size.y; });
    uint side = usual_page_side;
    for (const AtlasLevel* level : levels) side = std::max(side, uint(std::max(level->size.x, level->size.y)) + 2);
    uvec3 cursor(0);
    uvec2 used(1);
    uint shelf_height = 0;
    for (AtlasLevel* level : levels) {
        const uvec2 size = uvec2(level->size) + 2u;
        if (cursor.x + size.x > side) cursor = {0, cursor.y + std::exchange(shelf_height, 0), cursor.z};
        if (cursor.y + size.y > side) cursor = {0, 0, cursor.z + 1};
        level->corner = vec2(cursor) + 1.0f;
        level->layer = static_cast<float>(cursor.z);
        used = glm::max(used, uvec2(cursor) + size);
        shelf_height = std::max(shelf_height, size.y);
        cursor.x += size.x;
    }
    return {used, cursor.z + 1};
}

void copy_with_gutter(const Texture& source, const AtlasLevel& level, uvec3 extent, std::span<std::byte> atlas) {
    const ivec2 size(source.size);
    for (int y = -1; y <= size.y; ++y) {
        const size_t row = static_cast<size_t>(level.layer) * extent.y + static_cast<size_t>(level.corner.y) + y;
        std::byte* out = &atlas[4 * (row * extent.x + static_cast<size_t>(level.corner.x))];
        std::memcpy(out - 4, texel_at(source, {-1, y}), 4);
        std::memcpy(out, texel_at(source, {0, y}), size_t{4} * size.x);
        std::memcpy(out + size_t{4} * size.x, texel_at(source, {size.x, y}), 4);
    }
}

}  // namespace

vec3 texel_color(const Texture& texture, ivec2 texel) {
    const uint8_t* bytes = texel_at(texture, texel);
    const auto& decode = transfer(texture.srgb).decode;
    return {decode[bytes[0]], decode[bytes[1]], decode[bytes[2]]};
}

void TextureAtlas::build(gpu::Graph& graph, const std::vector<Texture>& textures) {
    std::vector<AtlasTexture> entries;
    std::vector<AtlasLevel> levels;
    for (const Texture& texture : textures) {
        const auto first = static_cast<uint>(levels.size());
        levels.push_back({.size = texture.size});
        while (levels.back().size != vec2(1.0f)) levels.push_back({.size = halve(levels.back().size)});
        entries.push_back(
            {first, static_cast<uint>(levels.size()) - first, texture.srgb, texture.nearest, texture.wrap, NONE});
    }
    const auto build_image = [&](bool srgb) {
        std::vector<AtlasLevel*> members;
        for (const AtlasTexture& entry : entries) {
            if (entry.srgb != srgb) continue;
            for (uint i = 0; i < entry.level_count; ++i) members.push_back(&levels[entry.first_level + i]);
        }
        const uvec3 extent = pack(members);
        gpu::Image image =
            graph.image({srgb ? VK_FORMAT_R8G8B8A8_SRGB : VK_FORMAT_R8G8B8A8_UNORM, extent, extent.z, false});
        const std::span<std::byte> atlas = graph.stage(image, size_t{4} * extent.x * extent.y * extent.z);
        parallel_for(textures.size(), [&](size_t t) {
            if (textures[t].srgb != srgb) return;
            Texture smaller;
            for (uint i = 0; i < entries[t].level_count; ++i) {
                if (i > 0) smaller = next_level(i == 1 ? textures[t] : smaller);
                copy_with_gutter(i == 0 ? textures[t] : smaller, levels[entries[t].first_level + i], extent, atlas);
            }
        });
        return image;
    };
    color_ = build_image(true);
    data_ = build_image(false);
    graph.assign(textures_, entries);
    graph.assign(levels_, levels);
}

void TextureAtlas::add_to(gpu::Bundle& bundle) const {
    bundle.add({{"color_atlas", color_}, {"data_atlas", data_}, {"textures", textures_}, {"texture_levels", levels_}});
}

}  // namespace lambent::scene
