// PNG, JPEG and Radiance HDR, through stb.
#include <lambent/lambent.h>
#include <stb/stb_image.h>
#include <stb/stb_image_resize.h>
#include <stb/stb_image_write.h>

#include <algorithm>
#include <cstring>
#include <memory>

#include "io/error.hpp"
#include "io/image_codecs.hpp"

namespace lambent::io {
namespace {

template <class Channel>
using Pixels = std::unique_ptr<Channel, decltype(&stbi_image_free)>;

[[noreturn]] void refuse_damaged() {
    const char* reason = stbi_failure_reason();
    refuse("it is truncated or damaged ({})", reason != nullptr ? reason : "no reason given");
}

ImageSize check_header(std::span<const uint8_t> bytes, uint32_t max_side) {
    // stb gives no size for a PNG that it finds too large. It is in the first chunk, as two big-endian words.
    if (as_text(bytes).starts_with("\x89PNG") && bytes.size() >= 24 && as_text(bytes).substr(12, 4) == "IHDR") {
        const auto word = [&](size_t i) {
            return int64_t{bytes[i]} << 24 | bytes[i + 1] << 16 | bytes[i + 2] << 8 | bytes[i + 3];
        };
        return check_image_size(word(16), word(20), max_side);
    }
    int width = 0;
    int height = 0;
    int channels = 0;
    if (stbi_info_from_memory(bytes.data(), static_cast<int>(bytes.size()), &width, &height, &channels) == 0) {
        refuse("its header is truncated or damaged");
    }
    return check_image_size(width, std::abs(int64_t{height}), max_side);  // a BMP's is negative if its rows run down
}

bool is_png_or_jpeg(std::span<const uint8_t> bytes) {
    return as_text(bytes).starts_with("\x89PNG") || as_text(bytes).starts_with("\xff\xd8");
}

// TGA has no signature. Its second byte says whether it has a palette, and its third is 1 to 3, plus 8 if it has runs.
bool is_tga(std::span<const uint8_t> bytes) {
    return bytes.size() >= 18 && bytes[1] <= 1 && (bytes[2] & ~11) == 0 && (bytes[2] & 3) != 0;
}

void append_bytes(void* encoded, void* data, int size) {
    auto& bytes = *static_cast<Bytes*>(encoded);
    bytes.insert(bytes.end(), static_cast<uint8_t*>(data), static_cast<uint8_t*>(data) + size);
}

// Past the end of a truncated HDR, BMP or TGA file stb reads zeros and reports nothing; in an HDR file they are empty
// runs, which never end. This source notes the overrun and supplies the longest runs instead.
struct WatchedSource {
    std::span<const uint8_t> rest;
    bool overrun = false;

    static int read(void* user, char* data, int size) {
        auto& source = *static_cast<WatchedSource*>(user);
        if (source.rest.empty()) {
            source.overrun = true;
            std::memset(data, 0xff, size);
            return size;
        }
        const size_t count = std::min<size_t>(size, source.rest.size());
        std::memcpy(data, source.rest.data(), count);
        std::memset(data + count, 0, size - count);
        source.rest = source.rest.subspan(count);
        return static_cast<int>(count);
    }
    static void skip(void* user, int count) {
        auto& source = *static_cast<WatchedSource*>(user);
        source.rest = source.rest.subspan(std::min<size_t>(count, source.rest.size()));
    }
    static int at_end(void* user) { return static_cast<WatchedSource*>(user)->overrun ? 1 : 0; }
};
constexpr stbi_io_callbacks watched_callbacks{WatchedSource::read, WatchedSource::skip, WatchedSource::at_end};

}  // namespace

ImageSize measure_stb(std::span<const uint8_t> bytes, uint32_t max_side) {
    if (!is_png_or_jpeg(bytes) && !as_text(bytes).starts_with("BM") && !is_tga(bytes)) {
        refuse("it is neither a PNG nor a JPEG, WebP, BMP or TGA");
    }
    return check_header(bytes, max_side);
}

Image8 decode_stb(std::span<const uint8_t> bytes) {
    WatchedSource source{bytes};
    int width = 0;
    int height = 0;
    int channels = 0;
    const Pixels<uint8_t> rgba(
        is_png_or_jpeg(bytes)
            ? stbi_load_from_memory(bytes.data(), static_cast<int>(bytes.size()), &width, &height, &channels, 4)
            : stbi_load_from_callbacks(&watched_callbacks, &source, &width, &height, &channels, 4),
        stbi_image_free);
    if (source.overrun) refuse("it is truncated");
    if (!rgba) refuse_damaged();
    return {static_cast<uint32_t>(width), static_cast<uint32_t>(height),
            Bytes(rgba.get(), rgba.get() + size_t{4} * width * height)};
}

Image16 decode_image16(std::span<const uint8_t> bytes, uint32_t max_side) {
    if (!is_png_or_jpeg(bytes)) refuse("it is neither a PNG nor a JPEG");
    check_header(bytes, max_side);
    int width = 0;
    int height = 0;
    int channels = 0;
    const Pixels<uint16_t> rgba(
        stbi_load_16_from_memory(bytes.data(), static_cast<int>(bytes.size()), &width, &height, &channels, 4),
        stbi_image_free);
    if (!rgba) refuse_damaged();
    return {static_cast<uint32_t>(width),
            static_cast<uint32_t>(height),
            channels,
            {rgba.get(), rgba.get() + size_t{4} * width * height}};
}

Image decode_hdr(std::span<const uint8_t> bytes) {
    if (!as_text(bytes).starts_with("#?")) refuse("it is not a Radiance HDR file");
    check_header(bytes, LMB_MAX_SKY_SIDE);
    WatchedSource source{bytes};
    int width = 0;
    int height = 0;
    int channels = 0;
    const Pixels<float> rgb(stbi_loadf_from_callbacks(&watched_callbacks, &source, &width, &height, &channels, 3),
                            stbi_image_free);
    if (source.overrun) refuse("it is truncated");
    if (!rgb) refuse_damaged();
    return {static_cast<uint32_t>(width), static_cast<uint32_t>(height),
            std::vector<float>(rgb.get(), rgb.get() + size_t{3} * width * height)};
}

Bytes encode_png(const Image8& image, bool alpha) {
    const Bytes pixels = alpha ? image.rgba : without_alpha<uint8_t>(image.rgba);
    Bytes bytes;
    if (stbi_write_png_to_func(append_bytes, &bytes, static_cast<int>(image.width), static_cast<int>(image.height),
                               alpha ? 4 : 3, pixels.data(), 0) == 0) {
        throw std::bad_alloc();
    }
    return bytes;
}

Bytes encode_tga(const Image8& image) {
    Bytes bytes;
    stbi_write_tga_to_func(append_bytes, &bytes, static_cast<int>(image.width), static_cast<int>(image.height), 4,
                           image.rgba.data());
    return bytes;
}

Image8 halved(const Image8& image) {
    Image8 half{(image.width + 1) / 2, (image.height + 1) / 2};
    half.rgba.resize(size_t{4} * half.width * half.height);
    if (stbir_resize_uint8(image.rgba.data(), static_cast<int>(image.width), static_cast<int>(image.height), 0,
                           half.rgba.data(), static_cast<int>(half.width), static_cast<int>(half.height), 0, 4) == 0) {
        throw std::bad_alloc();
    }
    return half;
}

}  // namespace lambent::io
