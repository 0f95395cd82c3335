// Portable float maps: "PF" (RGB) or "Pf" (grey), the size, a scale that is negative for little-endian data, one white
// space, and then the rows from the bottom up.
#include <lambent/lambent.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <sstream>

#include "io/error.hpp"
#include "io/image_codecs.hpp"

namespace lambent::io {
namespace {

constexpr size_t max_header_bytes = 256;
constexpr bool host_is_little_endian = std::endian::native == std::endian::little;

float read_float(const uint8_t* source, bool little_endian) {
    std::array<uint8_t, sizeof(float)> bytes{};
    std::memcpy(bytes.data(), source, bytes.size());
    if (little_endian != host_is_little_endian) std::reverse(bytes.begin(), bytes.end());
    return std::bit_cast<float>(bytes);
}

}  // namespace

Image decode_pfm(std::span<const uint8_t> bytes) {
    std::istringstream header(std::string(as_text(bytes).substr(0, max_header_bytes)));
    std::string magic;
    int64_t width = 0;
    int64_t height = 0;
    double scale = 0;
    header >> magic >> width >> height >> scale;
    header.get();
    if (!header || (magic != "PF" && magic != "Pf") || scale == 0) refuse("it has no valid PFM header");
    check_image_size(width, height, LMB_MAX_SKY_SIDE);

    Image image{static_cast<uint32_t>(width), static_cast<uint32_t>(height), {}};
    const size_t channels = magic == "PF" ? 3 : 1;
    const size_t row_bytes = sizeof(float) * channels * image.width;
    const std::span<const uint8_t> data = bytes.subspan(static_cast<size_t>(header.tellg()));
    if (data.size() < row_bytes * image.height) {
        refuse("it is truncated: its pixels need {} bytes but have {}", row_bytes * image.height, data.size());
    }
    image.rgb.reserve(size_t{3} * image.width * image.height);
    for (size_t row = image.height; row-- > 0;) {
        for (size_t i = 0; i < size_t{3} * image.width; ++i) {
            const size_t value = channels == 3 ? i : i / 3;
            image.rgb.push_back(read_float(&data[row * row_bytes + value * sizeof(float)], scale < 0));
        }
    }
    return image;
}

Bytes encode_pfm(const Image& image) {
    const std::string header =
        fmt::format("PF\n{} {}\n{}\n", image.width, image.height, host_is_little_endian ? "-1.0" : "1.0");
    const size_t row_values = size_t{3} * image.width;
    const size_t row_bytes = row_values * sizeof(float);
    Bytes bytes(header.begin(), header.end());
    bytes.resize(header.size() + row_bytes * image.height);
    for (size_t row = 0; row < image.height; ++row) {
        std::memcpy(&bytes[bytes.size() - (row + 1) * row_bytes], &image.rgb[row * row_values], row_bytes);
    }
    return bytes;
}

}  // namespace lambent::io
