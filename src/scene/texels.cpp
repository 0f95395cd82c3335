#include "scene/texels.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <glm/gtc/color_space.hpp>

namespace lambent::scene {
namespace {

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
    return &(*texture.rgba)[4 * (row * texture.size.x + wrap(texel.x, texture.size.x, texture.wrap.x))];
}

// A box filter in linear light.
Texture next_level(const Texture& source) {
    Texture level{halve(source.size), source.srgb, source.nearest, source.wrap};
    const auto rgba = std::make_shared<std::vector<uint8_t>>(size_t{4} * level.size.x * level.size.y);
    level.rgba = rgba;
    const std::array curves{&transfer(source.srgb), &transfer(false)};
    uint8_t* out = rgba->data();
    for (size_t y = 0; y < level.size.y; ++y) {
        const size_t top = y * source.size.y / level.size.y;
        const uint8_t* upper = &(*source.rgba)[4 * top * source.size.x];
        const uint8_t* lower = &(*source.rgba)[4 * std::min<size_t>(top + 1, source.size.y - 1) * source.size.x];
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

}  // namespace

uvec2 halve(uvec2 size) {
    return (size + 1u) / 2u;
}

std::vector<Texture> smaller_levels(const Texture& texture) {
    std::vector<Texture> levels;
    for (uvec2 size = texture.size; size != uvec2(1); size = halve(size))
        levels.push_back(next_level(levels.empty() ? texture : levels.back()));
    return levels;
}

void copy_with_gutter(const Texture& source, std::byte* out) {
    const ivec2 size(source.size);
    const size_t row_bytes = size_t{4} * size.x;
    for (int y = -1; y <= size.y; ++y, out += row_bytes + 8) {
        std::memcpy(out, texel_at(source, {-1, y}), 4);
        std::memcpy(out + 4, texel_at(source, {0, y}), row_bytes);
        std::memcpy(out + 4 + row_bytes, texel_at(source, {size.x, y}), 4);
    }
}

vec3 texel_color(const Texture& texture, ivec2 texel) {
    const uint8_t* bytes = texel_at(texture, texel);
    const auto& decode = transfer(texture.srgb).decode;
    return {decode[bytes[0]], decode[bytes[1]], decode[bytes[2]]};
}

}  // namespace lambent::scene
