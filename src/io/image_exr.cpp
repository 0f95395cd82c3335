// OpenEXR, through tinyexr.
#include <lambent/lambent.h>
#include <tinyexr.h>

#include <array>
#include <cstdlib>
#include <memory>

#include "io/error.hpp"
#include "io/image_codecs.hpp"

namespace lambent::io {
namespace {

std::string take_message(const char* message) {
    const std::unique_ptr<const char, decltype(&FreeEXRErrorMessage)> owner(message, FreeEXRErrorMessage);
    return message != nullptr ? message : "no reason given";
}

void check_header(std::span<const uint8_t> bytes) {
    EXRVersion version{};
    if (ParseEXRVersionFromMemory(&version, bytes.data(), bytes.size()) != TINYEXR_SUCCESS) {
        refuse("it is not an OpenEXR file");
    }
    if (version.multipart != 0 || version.non_image != 0) refuse("multi-part and deep OpenEXR files are not supported");

    EXRHeader header{};
    const std::unique_ptr<EXRHeader, decltype(&FreeEXRHeader)> owner(&header, FreeEXRHeader);
    const char* message = nullptr;
    if (ParseEXRHeaderFromMemory(&header, &version, bytes.data(), bytes.size(), &message) != TINYEXR_SUCCESS) {
        refuse("cannot read its OpenEXR header: {}", take_message(message));
    }
    const EXRBox2i& window = header.data_window;
    check_image_size(int64_t{window.max_x} - window.min_x + 1, int64_t{window.max_y} - window.min_y + 1,
                     LMB_MAX_SKY_SIDE);
}

}  // namespace

Image decode_exr(std::span<const uint8_t> bytes) {
    check_header(bytes);
    float* rgba = nullptr;
    int width = 0;
    int height = 0;
    const char* message = nullptr;
    if (LoadEXRFromMemory(&rgba, &width, &height, bytes.data(), bytes.size(), &message) != TINYEXR_SUCCESS) {
        refuse("cannot read its OpenEXR pixels: {}", take_message(message));
    }
    const std::unique_ptr<float, decltype(&std::free)> owner(rgba, std::free);
    return Image::from_rgba(width, height, {rgba, size_t{4} * width * height});
}

Bytes encode_exr(const Image& image) {
    // The format wants a plane for each channel, in alphabetical order.
    std::array<EXRChannelInfo, 3> channels{{{.name = "B"}, {.name = "G"}, {.name = "R"}}};
    std::array<int, 3> types{TINYEXR_PIXELTYPE_FLOAT, TINYEXR_PIXELTYPE_FLOAT, TINYEXR_PIXELTYPE_FLOAT};
    const size_t pixels = image.rgb.size() / 3;
    std::vector<float> planar(image.rgb.size());
    std::array<unsigned char*, 3> planes{};
    for (size_t plane = 0; plane < 3; ++plane) {
        for (size_t i = 0; i < pixels; ++i) planar[plane * pixels + i] = image.rgb[3 * i + 2 - plane];
        planes[plane] = reinterpret_cast<unsigned char*>(&planar[plane * pixels]);
    }

    const EXRHeader header{.channels = channels.data(),
                           .pixel_types = types.data(),
                           .num_channels = 3,
                           .compression_type = TINYEXR_COMPRESSIONTYPE_ZIP,
                           .requested_pixel_types = types.data()};
    const EXRImage source{.images = planes.data(),
                          .width = static_cast<int>(image.width),
                          .height = static_cast<int>(image.height),
                          .num_channels = 3};
    unsigned char* encoded = nullptr;
    const char* message = nullptr;
    const size_t size = SaveEXRImageToMemory(&source, &header, &encoded, &message);
    const std::unique_ptr<unsigned char, decltype(&std::free)> owner(encoded, std::free);
    if (size == 0) throw std::runtime_error("cannot encode an OpenEXR file: " + take_message(message));
    return {encoded, encoded + size};
}

}  // namespace lambent::io
