// PNG, JPEG and Radiance HDR, through stb.
#include <lambent/lambent.h>
#include <stb/stb_image.h>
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

void check_header(std::span<const uint8_t> bytes, uint32_t max_side) {
    int width = 0;
    int height = 0;
    int channels = 0;
    if (stbi_info_from_memory(bytes.data(), static_cast<int>(bytes.size()), &width, &height, &channels) == 0) {
        refuse("its header is truncated or damaged");
    }
    check_image_size(width, height, max_side);
}

void check_png_or_jpeg(std::span<const uint8_t> bytes, uint32_t max_side) {
    if (!as_text(bytes).starts_with("\x89PNG") && !as_text(bytes).starts_with("\xff\xd8")) {
        refuse("it is neither a PNG nor a JPEG");
    }
    check_header(bytes, max_side);
}

// Past the end of a truncated HDR file stb reads zeros, which are empty runs, for ever. This source notes the overrun
// and supplies the longest runs instead.
struct HdrSource {
    std::span<const uint8_t> rest;
    bool overrun = false;

    static int read(void* user, char* data, int size) {
        auto& source = *static_cast<HdrSource*>(user);
        if (source.rest.empty()) {
            source.overrun = true;
            std::memset(data, 0xff, size);
            return size;
        }
        const size_t count = std::min<size_t>(size, source.rest.size());
        std::memcpy(data, source.rest.data(), count);
        source.rest = source.rest.subspan(count);
        return static_cast<int>(count);
    }
    static void skip(void* user, int count) {
        auto& source = *static_cast<HdrSource*>(user);
        source.rest = source.rest.subspan(std::min<size_t>(count, source.rest.size()));
    }
    static int at_end(void* user) { return static_cast<HdrSource*>(user)->overrun ? 1 : 0; }
};

}  // namespace

Image8 decode_image8(std::span<const uint8_t> bytes) {
    check_png_or_jpeg(bytes, LMB_MAX_TEXTURE_SIDE);
    int width = 0;
    int height = 0;
    int channels = 0;
    const Pixels<uint8_t> rgba(
        stbi_load_from_memory(bytes.data(), static_cast<int>(bytes.size()), &width, &height, &channels, 4),
        stbi_image_free);
    if (!rgba) refuse_damaged();
    return {static_cast<uint32_t>(width), static_cast<uint32_t>(height),
            Bytes(rgba.get(), rgba.get() + size_t{4} * width * height)};
}

Image16 decode_image16(std::span<const uint8_t> bytes, uint32_t max_side) {
    check_png_or_jpeg(bytes, max_side);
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
    HdrSource source{bytes};
    const stbi_io_callbacks callbacks{HdrSource::read, HdrSource::skip, HdrSource::at_end};
    int width = 0;
    int height = 0;
    int channels = 0;
    const Pixels<float> rgb(stbi_loadf_from_callbacks(&callbacks, &source, &width, &height, &channels, 3),
                            stbi_image_free);
    if (source.overrun) refuse("it is truncated");
    if (!rgb) refuse_damaged();
    return {static_cast<uint32_t>(width), static_cast<uint32_t>(height),
            std::vector<float>(rgb.get(), rgb.get() + size_t{3} * width * height)};
}

Bytes encode_png(const Image8& image, bool alpha) {
    const Bytes pixels = alpha ? image.rgba : without_alpha<uint8_t>(image.rgba);
    const auto append = [](void* user, void* data, int size) {
        auto& encoded = *static_cast<Bytes*>(user);
        encoded.insert(encoded.end(), static_cast<uint8_t*>(data), static_cast<uint8_t*>(data) + size);
    };
    Bytes bytes;
    if (stbi_write_png_to_func(append, &bytes, static_cast<int>(image.width), static_cast<int>(image.height),
                               alpha ? 4 : 3, pixels.data(), 0) == 0) {
        throw std::bad_alloc();
    }
    return bytes;
}

}  // namespace lambent::io
