#include "cli/shot/picture_files.hpp"

#include <fmt/core.h>

#include "cli/shot/interruption.hpp"
#include "io/error.hpp"
#include "io/file.hpp"
#include "io/image.hpp"

namespace lambent::cli {

std::filesystem::path frame_path(const std::filesystem::path& pattern, uint32_t frame) {
    std::string name = pattern.filename().string();
    for (int digits = 0; digits <= 9; ++digits) {
        const std::string field = digits == 0 ? "%d" : fmt::format("%0{}d", digits);
        if (const size_t at = name.find(field); at != std::string::npos) {
            return pattern.parent_path() / name.replace(at, field.size(), fmt::format("{:0{}}", frame, digits));
        }
    }
    return pattern;
}

std::filesystem::path free_path(const std::filesystem::path& pattern) {
    uint32_t number = 1;
    while (exists(frame_path(pattern, number))) ++number;
    return frame_path(pattern, number);
}

PictureFiles::PictureFiles(std::filesystem::path pattern)
    : pattern_(std::move(pattern)),
      format_(io::check_image_output(frame_path(pattern_, 0)) == io::ImageFormat::png ? host::PixelFormat::display
                                                                                      : host::PixelFormat::radiance) {}

bool PictureFiles::holds(uint32_t frame, VkExtent2D size) const {
    const std::filesystem::path path = frame_path(pattern_, frame);
    const auto size_of = [](const auto& image) { return VkExtent2D{image.width, image.height}; };
    VkExtent2D found{};
    try {
        found = format_ == host::PixelFormat::display ? size_of(io::decode_image8(io::read_file(path)))
                                                      : size_of(io::read_image(path));
    } catch (const io::InputError&) {
        return false;
    }
    if (found.width == size.width && found.height == size.height) return true;
    io::refuse("{} is {}x{}, not {}x{}: it belongs to another sequence", path.string(), found.width, found.height,
               size.width, size.height);
}

void PictureFiles::write(const host::OutputImage& image, uint32_t frame) const {
    const auto [width, height] = image.target().extent;
    if (format_ == host::PixelFormat::display) {
        const io::Image8 picture{width, height, image.read_display()};
        Interruption::defer([&] { io::write_png(frame_path(pattern_, frame), picture); });
    } else {
        const io::Image picture = io::Image::from_rgba(width, height, image.read_radiance());
        Interruption::defer([&] { io::write_image(frame_path(pattern_, frame), picture); });
    }
}

}  // namespace lambent::cli
