// WebP, through libwebp.
#include <webp/decode.h>

#include "io/error.hpp"
#include "io/image_codecs.hpp"

namespace lambent::io {

bool is_webp(std::span<const uint8_t> bytes) {
    return bytes.size() >= 12 && as_text(bytes).starts_with("RIFF") && as_text(bytes).substr(8, 4) == "WEBP";
}

ImageSize measure_webp(std::span<const uint8_t> bytes, uint32_t max_side) {
    int width = 0;
    int height = 0;
    if (WebPGetInfo(bytes.data(), bytes.size(), &width, &height) == 0) refuse("its header is truncated or damaged");
    return check_image_size(width, height, max_side);
}

Image8 decode_webp(std::span<const uint8_t> bytes, ImageSize size) {
    Image8 image{size.width, size.height, Bytes(size_t{4} * size.width * size.height)};
    if (WebPDecodeRGBAInto(bytes.data(), bytes.size(), image.rgba.data(), image.rgba.size(),
                           static_cast<int>(4 * size.width)) == nullptr) {
        refuse("it is truncated, damaged or animated");
    }
    return image;
}

}  // namespace lambent::io
