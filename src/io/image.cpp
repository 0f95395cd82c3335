#include "io/image.hpp"

#include "io/error.hpp"
#include "io/image_codecs.hpp"
#include "io/limits.hpp"

namespace lambent::io {
namespace {

void check_pixel_count(uint32_t width, uint32_t height, size_t channels, size_t values) {
    if (values == 0 || values != channels * width * height) {
        throw std::invalid_argument(fmt::format("{} values do not make a {}x{} picture", values, width, height));
    }
}

ImageFormat output_format(const std::filesystem::path& path) {
    const std::string extension = extension_of(path);
    if (extension == ".png") return ImageFormat::png;
    if (extension == ".exr") return ImageFormat::exr;
    if (extension == ".pfm") return ImageFormat::pfm;
    refuse("{}: unknown picture format; end the name with .png, .exr or .pfm", path.string());
}

}  // namespace

ImageSize check_image_size(int64_t width, int64_t height, uint32_t max_side) {
    if (width < 1 || height < 1 || width > max_side || height > max_side) {
        refuse("it is {}x{} pixels, but each side must be from 1 to {}", width, height, max_side);
    }
    return {static_cast<uint32_t>(width), static_cast<uint32_t>(height)};
}

ImageSize measure_image8(std::span<const uint8_t> bytes) {
    if (as_text(bytes).starts_with("\xabKTX 20")) refuse("{}", ktx2_advice);
    return is_webp(bytes) ? measure_webp(bytes, max_image_side) : measure_stb(bytes, max_image_side);
}

Image8 decode_image8(std::span<const uint8_t> bytes) {
    const ImageSize size = measure_image8(bytes);
    return is_webp(bytes) ? decode_webp(bytes, size) : decode_stb(bytes);
}

Image Image::from_rgba(uint32_t width, uint32_t height, std::span<const float> rgba) {
    check_pixel_count(width, height, 4, rgba.size());
    return {width, height, without_alpha(rgba)};
}

Image read_image(const std::filesystem::path& path) {
    const Bytes bytes = read_file(path);
    return naming(path.string(), [&] {
        const std::string extension = extension_of(path);
        if (extension == ".hdr") return decode_hdr(bytes);
        if (extension == ".exr") return decode_exr(bytes);
        if (extension == ".pfm") return decode_pfm(bytes);
        refuse("unknown picture format; .hdr, .exr and .pfm can be read");
    });
}

ImageFormat check_image_output(const std::filesystem::path& path) {
    const ImageFormat format = output_format(path);
    check_writable(path);
    return format;
}

Bytes image_file(const std::filesystem::path& path, const Image& image) {
    check_pixel_count(image.width, image.height, 3, image.rgb.size());
    const ImageFormat format = output_format(path);
    if (format == ImageFormat::png) refuse("{}: linear light needs an .exr or .pfm file", path.string());
    return format == ImageFormat::exr ? encode_exr(image) : encode_pfm(image);
}

Bytes png_file(const Image8& image) {
    check_pixel_count(image.width, image.height, 4, image.rgba.size());
    bool opaque = true;
    for (size_t i = 3; i < image.rgba.size(); i += 4) opaque = opaque && image.rgba[i] == 255;
    return encode_png(image, !opaque);
}

void write_image(const std::filesystem::path& path, const Image& image) {
    write_file(path, image_file(path, image));
}

void write_png(const std::filesystem::path& path, const Image8& image) {
    write_file(path, png_file(image));
}

}  // namespace lambent::io
