// Each picture format, between bytes and pixels. Decoders check the size before they take memory for it.
#pragma once

#include "io/file.hpp"
#include "io/image.hpp"

namespace lambent::io {

inline constexpr const char* ktx2_advice =
    "KTX2 textures (KHR_texture_basisu) cannot be decoded, and there is no PNG or JPEG fallback; convert the file "
    "with: npx @gltf-transform/cli ktxdecompress IN.glb OUT.glb";

ImageSize check_image_size(int64_t width, int64_t height, uint32_t max_side);

// Sixteen bits a channel, straight alpha.
struct Image16 {
    uint32_t width = 0;
    uint32_t height = 0;
    int channels = 0;  // that the file has: grey, grey and alpha, RGB, or RGBA
    std::vector<uint16_t> rgba;
};

// A PNG or JPEG of any depth.
Image16 decode_image16(std::span<const uint8_t> bytes, uint32_t max_side);
// PNG, JPEG, BMP or TGA.
ImageSize measure_stb(std::span<const uint8_t> bytes, uint32_t max_side);
Image8 decode_stb(std::span<const uint8_t> bytes);
bool is_webp(std::span<const uint8_t> bytes);
ImageSize measure_webp(std::span<const uint8_t> bytes, uint32_t max_side);
Image8 decode_webp(std::span<const uint8_t> bytes, ImageSize size);
Image decode_exr(std::span<const uint8_t> bytes);
Image decode_hdr(std::span<const uint8_t> bytes);
Image decode_pfm(std::span<const uint8_t> bytes);

Bytes encode_exr(const Image& image);
Bytes encode_pfm(const Image& image);
Bytes encode_png(const Image8& image, bool alpha = false);
Bytes encode_tga(const Image8& image);  // many times quicker than a PNG

// Half as wide and half as high, rounded up.
Image8 halved(const Image8& image);

// RGBA to RGB.
template <class Channel>
std::vector<Channel> without_alpha(std::span<const Channel> rgba) {
    std::vector<Channel> rgb(rgba.size() / 4 * 3);
    for (size_t pixel = 0; pixel < rgba.size() / 4; ++pixel) {
        for (size_t channel = 0; channel < 3; ++channel) rgb[3 * pixel + channel] = rgba[4 * pixel + channel];
    }
    return rgb;
}

}  // namespace lambent::io
