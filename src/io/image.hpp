// Pictures on disk. The file's extension, in any case, picks the format. Rows run from the top.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

namespace lambent::io {

// Linear light.
struct Image {
    uint32_t width = 0;
    uint32_t height = 0;
    std::vector<float> rgb;

    static Image from_rgba(uint32_t width, uint32_t height, std::span<const float> rgba);
};

// Eight bits a channel, straight alpha.
struct Image8 {
    uint32_t width = 0;
    uint32_t height = 0;
    std::vector<uint8_t> rgba;

    // The texel under pixel (x, y) when the image is stretched to another size.
    const uint8_t* stretched(size_t x, size_t y, size_t new_width, size_t new_height) const {
        return &rgba[4 * (y * height / new_height * width + x * width / new_width)];
    }
};

struct ImageSize {
    uint32_t width = 0;
    uint32_t height = 0;

    double rgba_bytes() const { return 4.0 * width * height; }
};

enum class ImageFormat { png, exr, pfm };

// Reads .hdr, .exr or .pfm, of at most LMB_MAX_SKY_SIDE pixels a side.
Image read_image(const std::filesystem::path& path);

// A texture: PNG, JPEG, WebP, BMP or TGA, known by its bytes, of at most max_image_side pixels a side.
ImageSize measure_image8(std::span<const uint8_t> bytes);  // from its header alone
Image8 decode_image8(std::span<const uint8_t> bytes);

// The format that `path` names. Refuses an unknown one, or a path that cannot be written. Call it before long work.
ImageFormat check_image_output(const std::filesystem::path& path);

// An existing file is replaced only by a complete one.
void write_image(const std::filesystem::path& path, const Image& image);  // .exr (32-bit float) or .pfm
void write_png(const std::filesystem::path& path, const Image8& image);   // with alpha, unless it is opaque
// What those two put in the file.
std::vector<uint8_t> image_file(const std::filesystem::path& path, const Image& image);
std::vector<uint8_t> png_file(const Image8& image);

}  // namespace lambent::io
